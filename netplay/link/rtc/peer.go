package rtc

import (
	"context"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/pion/ice/v2"
	"github.com/pion/logging"
	"github.com/pion/transport/v2/stdnet"
	"github.com/pion/webrtc/v3"

	"twoup/netplay/link"
	"twoup/netplay/sockets"
)

const (
	// A link is lost after the sum of these in silence.
	iceDisconnectedAfter = 5 * time.Second
	iceFailedAfter       = 25 * time.Second
	// keepalive also sets how soon a peer's new address is noticed.
	keepalive = 200 * time.Millisecond

	dtlsResend  = 200 * time.Millisecond
	recheckTime = time.Second
)

// peer is a Conn on a WebRTC peer connection.
type peer struct {
	pc            *webrtc.PeerConnection
	local, remote peerParams
	candidates    []candidate // the remote end's
	selected      atomic.Pointer[webrtc.ICECandidatePair]

	life     context.Context // its cause is why the connection ended
	end      context.CancelCauseFunc
	opened   chan struct{}
	released chan struct{} // closed when nothing of the peer is left

	channel  *webrtc.DataChannel
	drained  chan struct{}
	messages chan []byte

	outbound      packetTrack
	outgoing      chan *datagram
	firstPacket   chan *webrtc.TrackRemote
	inbound       *webrtc.TrackRemote
	inboundBuffer [rtpHeaderSize + link.MaxPacket]byte
}

type peerConfig struct {
	// endpoints are the link's sockets, which share one ufrag.
	endpoints endpoints
	isHost    bool
	// relayWait is how long a guest looks for a direct path before it takes a
	// relayed one. If it is zero, the guest takes the first path that works.
	relayWait time.Duration
}

// newPeer returns a peer that lives until abort or Close, or until it fails.
func newPeer(cfg peerConfig) (*peer, error) {
	p := &peer{
		opened:      make(chan struct{}),
		released:    make(chan struct{}),
		drained:     make(chan struct{}, 1),
		messages:    make(chan []byte, messageBacklog),
		outgoing:    make(chan *datagram, sendBacklog),
		firstPacket: make(chan *webrtc.TrackRemote, 1),
	}
	p.life, p.end = context.WithCancelCause(context.Background())
	rand.Read(p.local.Password[:])
	p.local.Ufrag = cfg.endpoints[0].ufrag

	err := p.build(cfg)
	released := p.released
	context.AfterFunc(p.life, func() {
		if p.pc != nil {
			_ = p.pc.GracefulClose() // there is nobody left to tell
		}
		close(released)
	})
	if err != nil {
		p.abort(err)
		return nil, fmt.Errorf("cannot set up WebRTC: %w", err)
	}
	return p, nil
}

// abort ends the peer at once, and waits until it is gone.
func (p *peer) abort(cause error) {
	p.end(cause)
	<-p.released
}

// onRelease has release called once the peer connection has closed, before abort
// returns. It must be called before the peer is shared with another goroutine.
func (p *peer) onRelease(release func()) {
	earlier, later := p.released, make(chan struct{})
	p.released = later
	go func() {
		<-earlier
		release()
		close(later)
	}()
}

func (p *peer) build(cfg peerConfig) error {
	certificate, err := newCertificate(&p.local.Fingerprint)
	if err != nil {
		return err
	}
	settings, configuration := p.settings(cfg), webrtc.Configuration{Certificates: []webrtc.Certificate{*certificate}}
	var media webrtc.MediaEngine
	if err := media.RegisterCodec(packetCodec(), webrtc.RTPCodecTypeAudio); err != nil {
		return err
	}
	api := webrtc.NewAPI(webrtc.WithMediaEngine(&media), webrtc.WithSettingEngine(settings))
	if p.pc, err = api.NewPeerConnection(configuration); err != nil {
		return err
	}
	if _, err := p.pc.AddTrack(&p.outbound); err != nil {
		return err
	}
	if p.channel, err = p.pc.CreateDataChannel("", &webrtc.DataChannelInit{Negotiated: new(true), ID: new(uint16(0))}); err != nil {
		return err
	}
	p.watch(cfg.isHost)
	return nil
}

func newCertificate(fingerprint *link.Fingerprint) (*webrtc.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	certificate, err := webrtc.GenerateCertificate(key)
	if err != nil {
		return nil, err
	}
	prints, err := certificate.GetFingerprints()
	if err != nil {
		return nil, err
	}
	_, err = hex.Decode(fingerprint[:], []byte(strings.ReplaceAll(prints[0].Value, ":", "")))
	return certificate, err
}

func (p *peer) settings(cfg peerConfig) webrtc.SettingEngine {
	s := webrtc.SettingEngine{
		LoggerFactory: &logging.DefaultLoggerFactory{Writer: io.Discard},
		BufferFactory: p.packetBuffers(),
	}
	s.SetNet(new(stdnet.Net)) // an empty one, so that pion lists no interfaces
	s.SetNetworkTypes([]webrtc.NetworkType{webrtc.NetworkTypeUDP4, webrtc.NetworkTypeUDP6})
	s.SetICEMulticastDNSMode(ice.MulticastDNSModeDisabled)
	s.SetICECredentials(p.local.Ufrag.String(), p.local.password())
	s.SetICETimeouts(iceDisconnectedAfter, iceFailedAfter, keepalive)
	s.SetDTLSRetransmissionInterval(dtlsResend)
	s.SetDTLSInsecureSkipHelloVerify(true) // skips only a cookie, for an address that ICE has proved
	s.SetDTLSConnectContextMaker(func() (context.Context, func()) { return context.WithCancel(p.life) })
	s.SetSCTPMaxReceiveBufferSize(receiveWindow)
	s.DetachDataChannels()
	s.SetICEUDPMux(cfg.endpoints)
	s.SetRelayAcceptanceMinWait(cfg.relayWait)
	// A path within the LAN should win over one that turns round at the router.
	s.SetSrflxAcceptanceMinWait(cfg.relayWait / 4)
	s.SetPrflxAcceptanceMinWait(cfg.relayWait / 4)
	if cfg.isHost {
		s.SetICEBindingRequestHandler(new(guestFollower).shouldSelect)
	} else {
		follower := &hostFollower{selected: p.selected.Load, checked: map[pairAddresses]*ice.CandidatePair{}}
		s.SetICEBindingRequestHandler(follower.shouldSelect)
	}
	return s
}

// watch installs pion's callbacks.
func (p *peer) watch(isHost bool) {
	p.pc.OnConnectionStateChange(func(state webrtc.PeerConnectionState) {
		if state == webrtc.PeerConnectionStateFailed {
			p.end(link.ErrLost)
		}
	})
	p.pc.SCTP().Transport().ICETransport().OnSelectedCandidatePairChange(p.selected.Store)
	p.pc.OnTrack(func(track *webrtc.TrackRemote, _ *webrtc.RTPReceiver) {
		select {
		case p.firstPacket <- track:
		default:
		}
	})
	p.pc.OnDataChannel(p.refuseChannel)
	p.channel.SetBufferedAmountLowThreshold(sendWindow)
	p.channel.OnBufferedAmountLow(p.wakeSender)
	p.channel.OnOpen(func() {
		channel, err := p.channel.Detach()
		if err == nil {
			err = confirmOpen(channel, isHost)
		}
		if err != nil {
			p.end(err)
			return
		}
		go p.sendPackets()
		close(p.opened)
		p.readMessages(channel)
	})
}

// offer starts a guest's side.
func (p *peer) offer() error {
	offer, err := p.pc.CreateOffer(nil)
	if err != nil {
		return err
	}
	return p.pc.SetLocalDescription(offer)
}

// answer starts a host's side.
func (p *peer) answer(guest peerParams) error {
	p.remote = guest
	if err := p.pc.SetRemoteDescription(guest.describe(webrtc.SDPTypeOffer)); err != nil {
		return err
	}
	answer, err := p.pc.CreateAnswer(nil)
	if err != nil {
		return err
	}
	return p.pc.SetLocalDescription(answer)
}

// takeAnswer completes a guest's side.
func (p *peer) takeAnswer(host peerParams) error {
	p.remote = host
	return p.pc.SetRemoteDescription(host.describe(webrtc.SDPTypeAnswer))
}

var errHandshake = errors.New("the encrypted handshake did not finish")

// connect checks the candidates until the link is open. Candidates behind a
// router are added again every recheckTime, since the router may open late.
func (p *peer) connect(ctx context.Context, candidates []candidate) error {
	p.candidates = candidates
	recheck := time.NewTicker(recheckTime)
	defer recheck.Stop()
	for round := uint16(0); ; round++ {
		for _, c := range candidates {
			if round > 0 && (c.kind == webrtc.ICECandidateTypeHost || p.selected.Load() != nil) {
				continue
			}
			if err := p.pc.AddICECandidate(c.describe(round)); err != nil {
				return err
			}
		}
		select {
		case <-p.opened:
			return nil
		case <-p.Done():
			return errHandshake
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-recheck.C:
		}
	}
}

// Fingerprints implements Conn. DTLS has checked the remote one.
func (p *peer) Fingerprints() (local, remote link.Fingerprint) {
	return p.local.Fingerprint, p.remote.Fingerprint
}

// Path implements Conn.
func (p *peer) Path() link.Path {
	pair := p.selected.Load()
	if pair == nil {
		return link.Path{Kind: link.PathDirect}
	}
	remote := candidateOf(pair.Remote).addr
	switch {
	case candidateOf(pair.Local).addr == relayPlaceholder,
		slices.Contains(p.candidates, candidate{webrtc.ICECandidateTypeRelay, remote}):
		return link.Path{Kind: link.PathRelayed, Remote: remote}
	case sockets.IsPublic(remote.Addr()):
		return link.Path{Kind: link.PathDirect, Remote: remote}
	}
	return link.Path{Kind: link.PathLocal, Remote: remote}
}

func candidateOf(c *webrtc.ICECandidate) candidate {
	ip, _ := netip.ParseAddr(c.Address) // without mDNS it is always an IP address
	return candidate{c.Typ, netip.AddrPortFrom(ip.Unmap(), c.Port)}
}

// Done implements Conn.
func (p *peer) Done() <-chan struct{} { return p.life.Done() }
