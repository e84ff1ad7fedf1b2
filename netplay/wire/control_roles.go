package wire

import "reflect"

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
	KindDeclare
	KindSit
	KindSay
	KindChat
	KindAnnounce
	KindBegin
	KindBooted
	KindBreak
	KindQuit
	KindOver
	KindEvidence
	KindBye
	KindFarewell
	KindShelf
)

// The caps on a message's size, in bytes.
const (
	maxSmall    = 16 << 10
	maxBegin    = MaxEntrySize + maxSmall
	maxEvidence = MaxExhibitSize + maxSmall
)

// kinds is the one table of who may send what, and how large it may be.
var kinds = [...]struct {
	message reflect.Type
	senders Role
	maxSize int
}{
	KindHello:    {reflect.TypeFor[Hello](), RoleApplicant, maxSmall},
	KindRefuse:   {reflect.TypeFor[Refuse](), RoleHost, maxSmall},
	KindRoster:   {reflect.TypeFor[Roster](), RoleHost, maxSmall},
	KindDeclare:  {reflect.TypeFor[Declare](), RolePlayer | RoleSpectator, maxSmall},
	KindSit:      {reflect.TypeFor[Sit](), RolePlayer | RoleSpectator, maxSmall},
	KindSay:      {reflect.TypeFor[Say](), RolePlayer | RoleSpectator, maxSmall},
	KindChat:     {reflect.TypeFor[Chat](), RoleHost, maxSmall},
	KindAnnounce: {reflect.TypeFor[Announce](), RoleHost, maxSmall},
	KindBegin:    {reflect.TypeFor[Begin](), RoleHost, maxBegin},
	KindBooted:   {reflect.TypeFor[Booted](), RolePlayer | RoleSpectator, maxSmall},
	KindBreak:    {reflect.TypeFor[Break](), RolePlayer, maxSmall},
	KindQuit:     {reflect.TypeFor[Quit](), RolePlayer | RoleSpectator, maxSmall},
	KindOver:     {reflect.TypeFor[Over](), RoleHost, maxSmall},
	KindEvidence: {reflect.TypeFor[Evidence](), RoleHost | RolePlayer | RoleSpectator, maxEvidence},
	KindBye:      {reflect.TypeFor[Bye](), RoleApplicant | RolePlayer | RoleSpectator, maxSmall},
	KindFarewell: {reflect.TypeFor[Farewell](), RoleHost, maxSmall},
	KindShelf:    {reflect.TypeFor[Shelf](), RoleHost, maxSmall},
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
