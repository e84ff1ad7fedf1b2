package wire

import (
	"reflect"

	"twoup/emu"
)

// Role is a sender's place in a room, or a set of such places.
type Role uint8

// The roles. A host is RoleHost whether or not it has a seat.
const (
	RoleHost      Role = 1 << iota
	RoleApplicant      // a guest that has proved who it is, and has no place yet
	RolePlayer
	RoleSpectator

	RoleGuest = RoleApplicant | RolePlayer | RoleSpectator
)

// Kind is the first byte of a control message.
type Kind uint8

// The values appear on the wire, so they never change.
const (
	KindHello Kind = iota + 1
	KindRefuse
	KindRoster
	KindReadyState
	KindSit
	KindSay
	KindChat
	KindAnnounce
	KindMatchStart
	KindBooted
	KindPause
	KindLeaveMatch
	KindMatchEnd
	KindDesyncStates
	KindLeaveRoom
	KindDisconnect
	KindSlotInfo
	KindPassPad
	KindRequestTurn
	KindGameQuery
	KindGameAnswer
	KindStreamStart
	KindLastPicture
	KindSaveOffer
	KindSaveRequest
	KindSaveData
	KindStartInfo
	KindGroupRoster
)

// The caps on a message's size, in bytes.
const (
	maxSmall        = 16 << 10
	maxMatchStart   = MaxJoinSnapshotSize + maxSmall
	maxDesyncStates = MaxDumpSize + maxSmall
)

// kinds is the one table of who may send what, and how large it may be.
var kinds = [...]struct {
	message reflect.Type
	senders Role
	maxSize int
}{
	KindHello:        {reflect.TypeFor[Hello](), RoleApplicant, maxSmall},
	KindRefuse:       {reflect.TypeFor[Refuse](), RoleHost, maxSmall},
	KindRoster:       {reflect.TypeFor[Roster](), RoleHost, maxSmall},
	KindReadyState:   {reflect.TypeFor[ReadyState](), RolePlayer | RoleSpectator, maxSmall},
	KindSit:          {reflect.TypeFor[Sit](), RolePlayer | RoleSpectator, maxSmall},
	KindSay:          {reflect.TypeFor[Say](), RolePlayer | RoleSpectator, maxSmall},
	KindChat:         {reflect.TypeFor[Chat](), RoleHost, maxSmall},
	KindAnnounce:     {reflect.TypeFor[Announce](), RoleHost, maxSmall},
	KindMatchStart:   {reflect.TypeFor[MatchStart](), RoleHost, maxMatchStart},
	KindBooted:       {reflect.TypeFor[Booted](), RolePlayer | RoleSpectator, maxSmall},
	KindPause:        {reflect.TypeFor[Pause](), RolePlayer, maxSmall},
	KindLeaveMatch:   {reflect.TypeFor[LeaveMatch](), RolePlayer | RoleSpectator, maxSmall},
	KindMatchEnd:     {reflect.TypeFor[MatchEnd](), RoleHost, maxSmall},
	KindDesyncStates: {reflect.TypeFor[DesyncStates](), RoleHost | RolePlayer | RoleSpectator, maxDesyncStates},
	KindLeaveRoom:    {reflect.TypeFor[LeaveRoom](), RoleApplicant | RolePlayer | RoleSpectator, maxSmall},
	KindDisconnect:   {reflect.TypeFor[Disconnect](), RoleHost, maxSmall},
	KindSlotInfo:     {reflect.TypeFor[SlotInfo](), RoleHost, maxSmall},
	KindPassPad:      {reflect.TypeFor[PassPad](), RolePlayer, maxSmall},
	KindRequestTurn:  {reflect.TypeFor[RequestTurn](), RolePlayer | RoleSpectator, maxSmall},
	KindGameQuery:    {reflect.TypeFor[GameQuery](), RoleHost, maxSmall},
	KindGameAnswer:   {reflect.TypeFor[GameAnswer](), RolePlayer | RoleSpectator, maxSmall},
	KindStreamStart:  {reflect.TypeFor[StreamStart](), RoleHost, maxSmall},
	KindLastPicture:  {reflect.TypeFor[LastPicture](), RoleHost, MaxLastPicture + maxSmall},
	KindSaveOffer:    {reflect.TypeFor[SaveOffer](), RolePlayer | RoleSpectator, MaxSaveCopies * maxSaveCopy},
	KindSaveRequest:  {reflect.TypeFor[SaveRequest](), RoleHost, maxSmall},
	KindSaveData:     {reflect.TypeFor[SaveData](), RolePlayer | RoleSpectator, emu.MaxStateFileSize + maxSmall},
	KindStartInfo:    {reflect.TypeFor[StartInfo](), RoleHost, maxSaveCopy},
	KindGroupRoster:  {reflect.TypeFor[GroupRoster](), RoleHost, maxGroupRoster + maxSmall},
}

func (k Kind) known() bool { return k >= KindHello && int(k) < len(kinds) }

func (k Kind) String() string {
	if !k.known() {
		return "unknown"
	}
	return kinds[k].message.Name()
}

// MaySend reports whether any of the roles in r may send messages of a kind.
func (r Role) MaySend(k Kind) bool { return k.known() && kinds[k].senders&r != 0 }

// KindOf is the kind of a message.
func KindOf(m Message) Kind {
	kind := KindHello
	for kinds[kind].message != reflect.TypeOf(m).Elem() {
		kind++
	}
	return kind
}

func (k Kind) blank() Message { return reflect.New(kinds[k].message).Interface().(Message) }
