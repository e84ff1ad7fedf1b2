package rtc

import (
	"bytes"
	"context"
	"time"

	"github.com/pion/datachannel"

	"twoup/netplay/link"
	"twoup/netplay/wait"
)

const (
	// sendWindow is how many unacknowledged bytes make Send wait.
	sendWindow = 32 << 10
	// receiveWindow bounds what a peer can make us hold, with messageBacklog.
	receiveWindow  = 256 << 10
	messageBacklog = 16

	closeLinger   = 2 * time.Second
	closeInterval = 50 * time.Millisecond

	// The link's own first and last messages are the only ones sent as text.
	openText  = "hi"
	closeText = "bye"
)

// confirmOpen has the guest wait for the host's openText. After a few losses SCTP
// can be open at one end and backing off for many seconds at the other, and the
// guest must treat that as a handshake to start again.
func confirmOpen(channel datachannel.ReadWriteCloser, isHost bool) error {
	if isHost {
		_, err := channel.WriteDataChannel([]byte(openText), true)
		return err
	}
	_, _, err := channel.ReadDataChannel(make([]byte, len(openText)))
	return err
}

// readMessages feeds Receive until the channel ends.
func (p *peer) readMessages(channel datachannel.Reader) {
	buf := make([]byte, link.MaxMessage)
	for {
		n, isText, err := channel.ReadDataChannel(buf)
		if err != nil || isText || n == 0 {
			p.end(link.ErrClosed)
			return
		}
		select {
		case p.messages <- bytes.Clone(buf[:n]):
		case <-p.Done():
			return
		}
	}
}

// Send implements Conn.
func (p *peer) Send(ctx context.Context, msg []byte) error {
	if len(msg) == 0 || len(msg) > link.MaxMessage {
		return link.ErrSize
	}
	for p.life.Err() == nil && p.channel.BufferedAmount() > sendWindow {
		select {
		case <-p.drained:
		case <-p.Done():
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	defer p.wakeSender() // pion signals once, however many are waiting
	if p.life.Err() == nil && p.channel.Send(msg) == nil {
		// This is a success even if the link has ended since, so that the caller
		// goes on to read the answer that the peer sent before hanging up.
		return nil
	}
	p.end(link.ErrClosed)
	return context.Cause(p.life)
}

func (p *peer) wakeSender() {
	select {
	case p.drained <- struct{}{}:
	default:
	}
}

// Receive implements Conn.
func (p *peer) Receive(ctx context.Context) ([]byte, error) {
	return link.Drain(ctx, p.life, p.messages)
}

// Close implements Conn. It repeats closeText until the peer hangs up. If an
// earlier message was lost, the peer's acknowledgements then show a gap, and SCTP
// resends the message within a round trip or two instead of after a second.
func (p *peer) Close() error {
	deadline := time.Now().Add(closeLinger)
	for p.life.Err() == nil && time.Now().Before(deadline) && p.channel.SendText(closeText) == nil {
		wait.For(p.life, closeInterval)
	}
	p.abort(link.ErrClosed)
	return nil
}
