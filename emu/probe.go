package emu

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	maxProbeDepth = 8
	// One rollback in this many lands in a console that was just powered on.
	freshConsoleEvery = 8
)

// ProbeOptions says what Probe runs.
type ProbeOptions struct {
	// Boot powers on a new console, the same every time.
	Boot func() (Console, error)
	// BootStepped, if set, powers on the same console without its fast paths.
	BootStepped func() (Console, error)
	Script      Script
	Frames      int
}

// ProbeResult counts what a probe went through.
type ProbeResult struct {
	Frames        int    `json:"frames"`
	Rollbacks     int    `json:"rollbacks"`
	FreshConsoles int    `json:"fresh_consoles"`
	Digest        Digest `json:"digest"`
}

// Divergence is the first frame that did not end as it does in a plain run.
type Divergence struct {
	Frame int
	// When says what was done differently, such as "after a rollback".
	When string
	// Differences has the plain run as A. It is empty if only the picture differs.
	Differences []Difference
}

func (d *Divergence) Error() string {
	if len(d.Differences) == 0 {
		return fmt.Sprintf("frame %d looks different %s, though its state is the same", d.Frame, d.When)
	}
	text := fmt.Sprintf("frame %d ends differently %s: %s", d.Frame, d.When, d.Differences[0])
	if more := len(d.Differences) - 1; more > 0 {
		text += fmt.Sprintf(", and %d more fields", more)
	}
	return text
}

// Probe checks that a console is safe to roll back. Beside a plain run, a
// second console keeps running ahead on wrong input, going back, and replaying
// hidden; now and then it is swapped for a fresh one, which knows only the
// snapshot. A difference after any frame is returned as a *Divergence.
func Probe(options ProbeOptions) (ProbeResult, error) {
	p := prober{ProbeOptions: options, random: rand.New(rand.NewPCG(1, 2))}
	var err error
	if p.plain, err = p.Boot(); err != nil {
		return p.result, err
	}
	if p.rolled, err = p.Boot(); err != nil {
		return p.result, err
	}
	if p.BootStepped != nil {
		if p.stepped, err = p.BootStepped(); err != nil {
			return p.result, err
		}
	}
	for err == nil && p.result.Frames < p.Frames {
		err = p.rollBack(min(1+p.random.IntN(maxProbeDepth), p.Frames-p.result.Frames))
	}
	p.result.Digest = p.plain.State().Digest()
	return p.result, err
}

type prober struct {
	ProbeOptions
	plain, rolled, stepped Console
	random                 *rand.Rand
	base, want, got        []byte
	result                 ProbeResult
}

func (p *prober) rollBack(depth int) error {
	p.base = p.rolled.State().Save(p.base)
	p.result.Rollbacks++
	when, leave := "after a rollback", p.mispredict
	if p.result.Rollbacks%freshConsoleEvery == 0 {
		when, leave = "in a fresh console", p.swapConsole
	}
	if err := leave(); err != nil {
		return err
	}
	for remaining := depth; remaining > 0; remaining-- {
		input := p.Script.At(p.result.Frames)
		p.plain.Step(input, Shown)
		p.want = p.plain.State().Save(p.want)
		if err := p.follow(p.rolled, input, remaining == 1, when); err != nil {
			return err
		}
		if p.stepped != nil {
			if err := p.follow(p.stepped, input, Shown, "without fast paths"); err != nil {
				return err
			}
		}
		p.result.Frames++
	}
	return nil
}

func (p *prober) mispredict() error {
	for range 1 + p.random.IntN(3) {
		var guess Input
		for seat := range guess.Ports {
			guess.Ports[seat] = PortInput(p.random.Uint32())
		}
		p.rolled.Step(guess, p.random.IntN(2) == 0)
	}
	p.rolled.State().Restore(p.base)
	return nil
}

// swapConsole goes through Load, so bounds that refuse a real state show up too.
func (p *prober) swapConsole() (err error) {
	if p.rolled, err = p.Boot(); err != nil {
		return err
	}
	p.result.FreshConsoles++
	if err := p.rolled.State().Load(p.base); err != nil {
		return fmt.Errorf("the console refused its own state before frame %d: %w", p.result.Frames, err)
	}
	return nil
}

// follow runs the frame that the plain console just ran, and compares the two.
func (p *prober) follow(console Console, input Input, visibility Visibility, when string) error {
	console.Step(input, visibility)
	p.got = console.State().Save(p.got)
	if bytes.Equal(p.want, p.got) && (visibility == Hidden || samePicture(p.plain.Picture(), console.Picture())) {
		return nil
	}
	return &Divergence{Frame: p.result.Frames, When: when, Differences: console.State().Layout().Diff(p.want, p.got)}
}

// samePicture lets interlaced pictures differ, since half of their lines come
// from the frame before, which may have been hidden.
func samePicture(a, b Picture) bool {
	return a.Width == b.Width && a.Height == b.Height && (a.Interlaced && b.Interlaced || slices.Equal(a.Pixels, b.Pixels))
}
