// Package turntest makes bad STUN and TURN messages, for the tests of every
// socket that parses them.
package turntest

import "github.com/pion/stun/v3"

// Malformed returns messages of every method and class whose last attribute is
// cut short. An empty address there has crashed both pion's server and its client.
func Malformed() (messages [][]byte) {
	for method, attributes := range [][]stun.AttrType{
		stun.MethodBinding:          {stun.AttrXORMappedAddress, stun.AttrUsername, stun.AttrMessageIntegrity},
		stun.MethodAllocate:         {stun.AttrXORRelayedAddress, stun.AttrErrorCode},
		stun.MethodRefresh:          {stun.AttrLifetime},
		stun.MethodSend:             {stun.AttrXORPeerAddress},
		stun.MethodData:             {stun.AttrXORPeerAddress},
		stun.MethodCreatePermission: {stun.AttrXORPeerAddress},
		stun.MethodChannelBind:      {stun.AttrXORPeerAddress, stun.AttrChannelNumber},
	} {
		for _, class := range []stun.MessageClass{stun.ClassRequest, stun.ClassIndication, stun.ClassSuccessResponse} {
			for _, attribute := range attributes {
				data := stun.RawAttribute{Type: stun.AttrData, Value: []byte("data")}
				messages = append(messages, stun.MustBuild(stun.NewType(stun.Method(method), class), data, stun.RawAttribute{Type: attribute}).Raw)
			}
		}
	}
	return append(messages,
		[]byte("\x00\x01\xFF\xEC\x21\x12\xA4\x42twelve bytes"), // a STUN length that overflows
		[]byte("\x40\x00\xFF\xFCsixteen bytes..."),             // a channel length that overflows
		[]byte("\x40\x00\x00\x08unbound!"),
	)
}
