package rtc

import (
	"encoding/binary"
	"errors"

	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
)

// maxCandidates of IPv6 just fit in link.MaxDescription.
const maxCandidates = 16

var errDescription = errors.New("the other player's description of itself is not valid")

// candidateKinds are numbered by position. When not all candidates fit in a
// description, those of the first kinds are kept.
func candidateKinds() []webrtc.ICECandidateType {
	return []webrtc.ICECandidateType{webrtc.ICECandidateTypeRelay, webrtc.ICECandidateTypeSrflx, webrtc.ICECandidateTypeHost}
}

// encodeDescription writes peerParams and as many candidates as fit.
func encodeDescription(params peerParams, candidates []candidate) []byte {
	data, _ := binary.Append(nil, binary.BigEndian, params) // fails only for types of no fixed size
	count := 0
	for number, kind := range candidateKinds() {
		for _, c := range candidates {
			if c.kind == kind && count < maxCandidates {
				data = link.AppendAddrPort(append(data, byte(number)), c.addr)
				count++
			}
		}
	}
	return data
}

func decodeDescription(data []byte) (params peerParams, candidates []candidate, err error) {
	n, err := binary.Decode(data, binary.BigEndian, &params)
	if err != nil {
		return peerParams{}, nil, errDescription
	}
	kinds := candidateKinds()
	for data = data[n:]; len(data) > 0; {
		addr, rest, ok := link.CutAddrPort(data[1:])
		if !ok || int(data[0]) >= len(kinds) || len(candidates) == maxCandidates {
			return peerParams{}, nil, errDescription
		}
		candidates, data = append(candidates, candidate{kinds[data[0]], addr}), rest
	}
	return params, candidates, nil
}
