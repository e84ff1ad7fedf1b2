package session

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twoup/emu/plaintext"
	"twoup/netplay/auth"
	"twoup/netplay/match"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// wording puts what happens in a room into words, for the player at this computer.
type wording struct {
	room *room.Room
	self room.ID
}

// sentences has each event as it is told about another member, and about the
// player who reads it. An empty second sentence is the same as the first.
var sentences = [wire.EventKinds][2]string{
	wire.Joined:          {"{name} joined, {place}.", "You joined, {place}."},
	wire.Returned:        {"{name} is back.", "You are back."},
	wire.Left:            {"{name} left.", "You left the match."},
	wire.ConnectionLost:  {"{name} lost the connection.", "You lost the connection."},
	wire.Kicked:          {"{name} was removed by the host."},
	wire.Banned:          {"{name} was banned by the host."},
	wire.BrokeProtocol:   {"{name} was dropped, as their computer sent something that made no sense.", "The host could not understand this computer."},
	wire.LeftMatch:       {"{name} dropped out of the match.", "You dropped out of the match."},
	wire.FellBehind:      {"{name} fell too far behind the match.", "This computer fell too far behind the match."},
	wire.BootFailed:      {"{name} could not start the game.", "This computer could not start the game."},
	wire.BootTimedOut:    {"{name} took too long to load the game.", "This computer took too long to load the game."},
	wire.BootDiffered:    {"{name}'s console started differently from the host's.", "Your console started differently from the host's."},
	wire.Crashed:         {"{name}'s emulator failed.", "Your emulator failed."},
	wire.Desync:          {"The game on {name}'s computer no longer matches the host's, so it was stopped.", "The game on your computer no longer matches the host's, so it was stopped."},
	wire.GameChanged:     {"The game is now {game}."},
	wire.OnePadOn:        {"Everybody is on one pad now."},
	wire.OnePadOff:       {"Each player has their own pad again."},
	wire.PressedReset:    {"The host pressed reset.", "You pressed reset."},
	wire.ChangedDisk:     {"The host changed the disk.", "You changed the disk."},
	wire.StateSaved:      {"The host saved shared state {slot}.", "You saved shared state {slot}."},
	wire.StateChosen:     {"The next match starts from shared state {slot}."},
	wire.StateLoading:    {"The host is loading shared state {slot}.", "You are loading shared state {slot}."},
	wire.LastMatchChosen: {"The next match continues from the host's game as the last one ended.", "The next match continues from your game as the last one ended."},
	wire.SeatRestored:    {"{name} is {place}, as last time.", "You are {place}, as last time."},
	wire.MatchStopped:    {"The host stopped the match.", "You stopped the match."},
	wire.MatchFinished:   {"The match is over."},
	wire.MatchMissed:     {"The match ended while the connection was down."},
}

func announcement(text string) LogEntry { return LogEntry{Kind: Announcement, Text: text} }

func (w wording) name(id room.ID) string {
	if m := w.room.Member(id); m != nil {
		return m.Name
	}
	return "somebody who has left"
}

func (w wording) event(e wire.Event) LogEntry {
	sentence := sentences[e.Kind][0]
	if e.Member == w.self {
		sentence = cmp.Or(sentences[e.Kind][1], sentence)
	}
	place := "to watch"
	if e.Seats != 0 {
		place = "in " + e.Seats.String()
	}
	entry := announcement(strings.NewReplacer(
		"{name}", e.Name, "{place}", place, "{slot}", strconv.Itoa(e.Slot+1), "{game}", w.room.Game.Title,
	).Replace(sentence))
	switch m := w.room.Member(e.Member); {
	case e.Kind == wire.Joined && m != nil:
		entry.Detail = "key " + m.Key.String()
	case e.Kind == wire.GameChanged:
		entry.Detail = w.room.Game.Identity()
	}
	return entry
}

func (w wording) ending(why ending) string {
	if why.err != nil {
		return plaintext.Sentence(why.err.Error())
	}
	return w.event(why.cause).Text
}

func (w wording) starting(delay int) LogEntry {
	game := w.room.Game
	return startingEntry(fmt.Sprintf("Starting %s: %v, with an input delay of %s.", game.Title, w.room.Settings.Mode, game.DescribeDelay(delay)))
}

func (w wording) startingStream() LogEntry {
	return startingEntry(fmt.Sprintf("Starting %s, streamed from %s's computer.", w.room.Game.Title, w.name(room.Host)))
}

func startingEntry(text string) LogEntry {
	return LogEntry{Kind: Announcement, Text: text, Topic: StartingTopic}
}

func (w wording) delayChanged(e match.Event) LogEntry {
	cause := [...]string{
		wire.DelayByHost:         "as the host asked",
		wire.DelayForLink:        "because a connection needs it",
		wire.DelayForMachine:     "because a computer cannot keep up",
		wire.DelayNoLongerNeeded: "now that no more is needed",
	}[e.Cause]
	entry := announcement(fmt.Sprintf("The input delay is %s, %s.", w.room.Game.DescribeDelay(e.Delay), cause))
	entry.Detail, entry.Topic = fmt.Sprintf("from frame %d", e.Frame), "delay"
	return entry
}

// reseated says whose turn it is, the reader's own first.
func (w wording) reseated(e match.Event) LogEntry {
	occupied := 0
	for _, holder := range e.Seating {
		if holder != room.Nobody {
			occupied++
		}
	}
	var changes []string
	for seat, holder := range e.Seating {
		where := ""
		if occupied > 1 {
			where = ", in " + room.Seat(seat).String()
		}
		switch holder = holder.Member(); holder {
		case e.Before[seat].Member():
		case room.Nobody:
			changes = append(changes, plaintext.Sentence(room.Seat(seat).String()+" is empty"))
		case w.self:
			changes = slices.Insert(changes, 0, "Your turn"+where+".")
		default:
			changes = append(changes, w.name(holder)+"'s turn"+where+".")
		}
	}
	entry := announcement(strings.Join(changes, " "))
	entry.Detail, entry.Topic = fmt.Sprintf("from frame %d", e.Frame), "seats"
	return entry
}

// turnedAway tells the host of a guest who had the right to enter, but got no place.
func turnedAway(name string, reason auth.Reason, brought *room.Game) LogEntry {
	because := cmp.Or(map[auth.Reason]string{
		room.Full:            "the room is full",
		room.SeatTaken:       "the seat that they asked for is taken",
		room.Banned:          "they are banned",
		room.ROMMismatch:     "they came with another game, or another version of it",
		auth.VersionMismatch: "they have another version of twoup",
	}[reason], "they cannot play here")
	entry := announcement(fmt.Sprintf("%s was turned away, because %s.", name, because))
	if entry.Detail = string(reason); brought != nil && reason == room.ROMMismatch {
		entry.Detail += ", having " + brought.String() + " with " + brought.Identity()
	}
	return entry
}

func proofRefused(refusal *auth.Refusal) LogEntry {
	entry := announcement(fmt.Sprintf("Somebody was turned away: %v.", refusal))
	entry.Topic = "turned away"
	return entry
}

func awaitingApproval() LogEntry { return announcement("You asked the host to let you in.") }

func reconnecting() LogEntry { return announcement("The host has fallen silent. Connecting again.") }

func desyncReportWritten(path string) LogEntry {
	return announcement("The desync report is in " + path)
}

func otherRegion(game room.Game) LogEntry {
	return announcement(fmt.Sprintf("The host plays this game on a %s console, so you do too.", strings.ToUpper(game.Machine.Region.String())))
}

func lacksOptionalMedia(name string, game room.Game) LogEntry {
	return announcement(name + " lacks your " + game.OptionalMedia() + ", and will play without it. Turn it off in the room's settings to make the game the same for everyone.")
}

func copyCameTooLate(name string, inMatch bool) string {
	if inMatch {
		return name + " has a copy of the group's save with progress that this match lacks. To play from it, end the match and choose it."
	}
	return name + " has a copy of the group's save with progress that the next match would lack. To play from it, choose it before you start."
}

func settingsRestored(changes []string) string {
	return "Set as the group last played: " + room.JoinNames(changes) + "."
}

const groupSaveOfOtherMachine = "The group last played this game in another region or as another kind of cartridge, so it starts from power-on with the group's save."
