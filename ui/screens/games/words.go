package games

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"twoup/emu"
	"twoup/play/library"
)

// Title is a game's title as the library would show it, without a file name's tags and underscores.
// The title bar keeps those, which tell the versions of a game apart.
func Title(raw string) string { return library.ParseName(raw).String() }

// Console names a game's system, with its region unless that is NTSC.
func Console(system emu.System, region emu.Region) string {
	name := strings.ToUpper(string(system))
	switch region {
	case emu.PAL:
		return name + " PAL"
	case emu.Dendy:
		return name + " Dendy"
	default:
		return name
	}
}

// When words a past time as people would, for the middle of a sentence.
func When(at, now time.Time) string {
	at = at.In(now.Location())
	sameDay := func(other time.Time) bool { return at.Year() == other.Year() && at.YearDay() == other.YearDay() }
	switch ago := now.Sub(at); {
	case ago.Abs() < time.Minute:
		return "just now"
	case ago > 0 && ago < time.Hour:
		return fmt.Sprintf("%d min ago", int(ago.Minutes()))
	case sameDay(now):
		return at.Format("today, 15:04")
	case sameDay(now.AddDate(0, 0, -1)):
		return at.Format("yesterday, 15:04")
	case at.Year() == now.Year():
		return at.Format("2 Jan, 15:04")
	default:
		return at.Format("2 Jan 2006")
	}
}

// playTime words a time played, or is empty for less than a minute.
func playTime(seconds int64) string {
	switch minutes := seconds / 60; {
	case minutes < 1:
		return ""
	case minutes < 60:
		return fmt.Sprintf("%d min", minutes)
	default:
		return fmt.Sprintf("%d h %d min", minutes/60, minutes%60)
	}
}

// Count words a number of things whose plural ends in s.
func Count(number int, thing string) string {
	if number != 1 {
		thing += "s"
	}
	return fmt.Sprintf("%d %s", number, thing)
}

// joinFacts sets short facts on one line, and leaves out the empty ones.
func joinFacts(facts ...string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}
