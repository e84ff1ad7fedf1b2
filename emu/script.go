package emu

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"

	"twoup/emu/plaintext"
)

// MaxScriptSize bounds an input script's text.
const MaxScriptSize = 64 << 20

// Script is input by frame number. The zero Script presses nothing.
//
// Its text has one event a line, in frame order: "300 2 right+b" holds those
// buttons on port 2 until that port's next line, "900 reset" resets, and "950 disk 2"
// puts the second side in the drive. The buttons may be followed by "at X,Y" for a
// gun or a paddle, or by "by X,Y" for a mouse, which then moves that far in
// every frame.
type Script struct {
	changes []inputChange
	ports   int
}

// inputChange is the whole input from a frame on. Its events are for that frame only.
type inputChange struct {
	frame int
	input Input
}

// ParseScript reads a script as people type it: any line ending, byte-order
// mark, letter case or spacing, and comments after #.
func ParseScript(data []byte) (Script, error) {
	var script Script
	number := 0
	for line := range strings.Lines(plaintext.Decode(data)) {
		number++
		line, _, _ = strings.Cut(line, "#")
		if words := strings.Fields(line); len(words) > 0 {
			if err := script.add(words); err != nil {
				return Script{}, fmt.Errorf("line %d: %w", number, err)
			}
		}
	}
	return script, nil
}

func (s *Script) add(words []string) error {
	isReset := len(words) == 2 && strings.EqualFold(words[1], "reset")
	if !isReset && len(words) < 3 {
		return errors.New(`expected "FRAME PORT BUTTONS", "FRAME reset" or "FRAME disk SIDE"`)
	}
	frame, err := strconv.ParseUint(words[0], 10, 31)
	if err != nil {
		return fmt.Errorf("%.40q is not a frame number", words[0])
	}
	input, err := s.changeAt(int(frame))
	if err != nil {
		return err
	}
	if isReset {
		input.Events |= EventReset
		return nil
	}
	if strings.EqualFold(words[1], "disk") {
		side, err := strconv.ParseUint(words[2], 10, 8)
		if err != nil || side == 0 || len(words) > 3 {
			return errors.New(`expected a side after "disk": 1 and 2 are the first disk's, 3 and 4 the second's`)
		}
		input.Events = input.Events&EventReset | InsertDisk(uint8(side))
		return nil
	}
	port, err := strconv.Atoi(words[1])
	if err != nil || port < 1 || port > MaxSeats {
		return fmt.Errorf("%.40q is not a port: use 1 to %d", words[1], MaxSeats)
	}
	s.ports = max(s.ports, port)
	input.Ports[port-1], err = parsePortInput(words[2:])
	return err
}

func parsePortInput(words []string) (PortInput, error) {
	at := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, "at") || strings.EqualFold(word, "by") })
	if at < 0 {
		return parseButtons(strings.Join(words, " "))
	}
	buttons, err := parseButtons(cmp.Or(strings.Join(words[:at], " "), "-"))
	if err != nil {
		return 0, err
	}
	numbers := strings.Fields(strings.Replace(strings.Join(words[at+1:], " "), ",", " ", 1))
	isMotion, low, high := strings.EqualFold(words[at], "by"), 0, math.MaxUint8
	if isMotion {
		low, high = -math.MaxInt8, math.MaxInt8
	}
	var point [2]int
	for i := range point {
		if len(numbers) == len(point) {
			point[i], err = strconv.Atoi(numbers[i])
		}
		if len(numbers) != len(point) || err != nil || point[i] < low || point[i] > high {
			return 0, fmt.Errorf("expected X,Y after %q, each from %d to %d", words[at], low, high)
		}
	}
	if isMotion {
		return buttons | MoveBy(int8(point[0]), int8(point[1])), nil
	}
	return buttons | PointAt(uint8(point[0]), uint8(point[1])), nil
}

// changeAt returns the entry for frame, which must not be before the last.
func (s *Script) changeAt(frame int) (*Input, error) {
	var held [MaxSeats]PortInput
	if len(s.changes) > 0 {
		last := &s.changes[len(s.changes)-1]
		if frame < last.frame {
			return nil, fmt.Errorf("frame %d comes after frame %d, but events must be in order", frame, last.frame)
		}
		if frame == last.frame {
			return &last.input, nil
		}
		held = last.input.Ports
	}
	s.changes = append(s.changes, inputChange{frame, Input{Ports: held}})
	return &s.changes[len(s.changes)-1].input, nil
}

// At is the input for a frame. Frames may be asked for in any order.
func (s Script) At(frame int) Input {
	later := sort.Search(len(s.changes), func(i int) bool { return s.changes[i].frame > frame })
	if later == 0 {
		return Input{}
	}
	change := s.changes[later-1]
	if change.frame != frame {
		change.input.Events = 0
	}
	return change.input
}

// FirstFrame is the frame of the first event, if there is one.
func (s Script) FirstFrame() (frame int, ok bool) {
	if len(s.changes) == 0 {
		return 0, false
	}
	return s.changes[0].frame, true
}

// Ports is the highest port that the script names.
func (s Script) Ports() int { return s.ports }
