package room

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"twoup/emu"
	"twoup/netplay/auth"
)

// Game describes a ROM and the core that runs it: all that must be equal for
// two machines to stay in step, and enough besides to explain a difference.
type Game struct {
	// Title is for people to read. It never names a file.
	Title   string
	System  emu.System
	SHA256  emu.Hash
	Patched bool
	// Machine is what this copy runs on. Every guest boots the host's, with the
	// room's Settings applied, whatever its own copy's header says.
	Machine     emu.Machine
	FramePeriod time.Duration
	Core        Core
}

// Equal reports whether nothing tells two descriptions apart.
func (g Game) Equal(other Game) bool {
	return g.Title == other.Title && g.System == other.System && g.SHA256 == other.SHA256 && g.Patched == other.Patched &&
		g.Machine.Equal(other.Machine) && g.FramePeriod == other.FramePeriod && g.Core == other.Core
}

// OptionalMedia names the game's files that a guest can do without, or is empty.
func (g Game) OptionalMedia() string {
	_, optional := g.Machine.MissingMedia(nil)
	return mediaNames(optional)
}

// LacksOptionalMedia reports whether a copy is without some of the game's optional files.
func (g Game) LacksOptionalMedia(own Game) bool {
	return slices.ContainsFunc(g.Machine.Media, func(file emu.MediaFile) bool {
		return file.Optional && !slices.Contains(own.Machine.Media, file)
	})
}

func mediaNames(files []emu.MediaFile) string {
	var names []string
	for _, file := range files {
		names = append(names, file.Name)
	}
	return strings.Join(names, " and ")
}

// Core identifies a simulation, on any system and processor.
type Core struct {
	// Revision rises with every change of behaviour.
	Revision uint16
	// Fingerprint changes whenever the behaviour of the console or of any board does.
	Fingerprint uint64
}

// String names the game as a player would tell it from its other versions.
func (g Game) String() string {
	patched := ""
	if g.Patched {
		patched = ", patched"
	}
	return fmt.Sprintf("%q (%s, %s%s)", g.Title, strings.ToUpper(string(g.System)), strings.ToUpper(g.Machine.Region.String()), patched)
}

// Identity is what tells the game and its core from any other.
func (g Game) Identity() string {
	return fmt.Sprintf("SHA-256 %s, core revision %d, fingerprint %016x", g.SHA256.Short(), g.Core.Revision, g.Core.Fingerprint)
}

// Compare gives nil if a guest with its own copy can play the host's game, and
// otherwise a refusal that tells the guest what differs and what to do.
func Compare(host, own Game) *Refusal {
	refusal := firstDifference(host, own)
	if refusal != nil {
		refusal.Detail = "the host has " + host.Identity() + "; you have " + own.Identity()
	}
	return refusal
}

func firstDifference(host, own Game) *Refusal {
	missing, _ := host.Machine.MissingMedia(own.Machine.Media)
	switch {
	case host.SHA256 != own.SHA256:
		return refuse(ROMMismatch, "the host is playing %v but your ROM is %v: %s", host, own, romAdvice(host, own))
	case host.Core.Revision != own.Core.Revision:
		who := "you need"
		if host.Core.Revision < own.Core.Revision {
			who = "the host needs"
		}
		return refuse(auth.VersionMismatch, "you and the host have different versions: %s a newer twoup", who)
	case len(missing) > 0:
		return refuse(ROMMismatch, "your %s is missing or is not the same as the host's: put a copy of the host's beside your ROM", mediaNames(missing))
	case host.Core.Fingerprint != own.Core.Fingerprint:
		return refuse(auth.VersionMismatch, "the host's twoup emulates this console differently: both of you need the same release")
	}
	return nil
}

func romAdvice(host, own Game) string {
	switch {
	case host.Patched && !own.Patched:
		return "apply the host's patch to the same ROM"
	case own.Patched && !host.Patched:
		return "use the host's ROM without a patch"
	case host.System == own.System && host.Machine.Region != own.Machine.Region:
		return "use the same game's " + strings.ToUpper(host.Machine.Region.String()) + " release"
	case strings.EqualFold(host.Title, own.Title):
		return "it is another revision or dump, so use the same one as the host"
	}
	return "open the same ROM as the host"
}

// Missing is the refusal of a guest that has no copy of the host's game.
func Missing(host Game) *Refusal {
	refusal := refuse(ROMMissing, "the host is playing %v, which is not among your games: open your own copy of it", host)
	refusal.Detail = "the host has " + host.Identity()
	return refusal
}

// DescribeDelay gives an input delay as "2 frames (33 ms)".
func (g Game) DescribeDelay(frames int) string {
	unit := "frames"
	if frames == 1 {
		unit = "frame"
	}
	return fmt.Sprintf("%d %s (%d ms)", frames, unit, (time.Duration(frames) * g.FramePeriod).Round(time.Millisecond).Milliseconds())
}
