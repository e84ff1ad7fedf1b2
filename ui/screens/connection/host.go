package connection

import (
	"fmt"
	"strings"

	"twoup/lobbyclient"
	"twoup/lobbyclient/group"
	"twoup/ui/shell"
	w "twoup/ui/widget"
)

// Host is what a room's screen shows its host about how friends get in.
type Host struct {
	sh       *shell.Shell
	client   *lobbyclient.Client
	listener *lobbyclient.Listener

	status lobbyclient.ListenerStatus
	// changed is closed when status is out of date.
	changed <-chan struct{}
	// onSuperseded is called once if another member's room is to take this one's place.
	onSuperseded func()
}

// NewHost follows a room's listener.
func NewHost(sh *shell.Shell, client *lobbyclient.Client, listener *lobbyclient.Listener, onSuperseded func()) *Host {
	h := &Host{sh: sh, client: client, listener: listener, onSuperseded: onSuperseded}
	h.status, h.changed = listener.Watch()
	return h
}

// Tick must be called in every update of the room's screen.
func (h *Host) Tick() {
	select {
	case <-h.changed:
	default:
		return
	}
	was := h.status
	h.status, h.changed = h.listener.Watch()
	h.sh.Refresh()
	if h.status.Obstacle != nil && was.Obstacle == nil {
		h.sh.Toasts.Show("A friend cannot get through. Invite friends says what to do.")
	}
	if h.status.Group.Superseded && !was.Group.Superseded {
		h.sh.Tasks.Post(h.onSuperseded)
	}
}

// HasCode reports whether the room is a group's.
func (h *Host) HasCode() bool { return h.status.Group.Code != group.Code{} }

// Summary names the room as the host's friends are most likely to need it.
func (h *Host) Summary() string {
	parts := []string{"Your room"}
	switch s := &h.status; {
	case h.HasCode():
		parts = append(parts, s.Group.Name, s.Group.Code.String())
	case s.Online.State == lobbyclient.Ready:
		parts = append(parts, "code "+s.Online.Value.Code.String()+" on "+s.Online.Value.Server.Short())
	case s.Invite.State != lobbyclient.Off:
		parts = append(parts, "open to invites")
	case len(s.Addresses) > 0:
		parts = append(parts, s.Addresses[0].Addr.String())
	}
	return strings.Join(parts, " · ")
}

// Notices is for the waiting room: whatever keeps friends out and, while the host
// is alone, the group's code.
func (h *Host) Notices(alone bool) w.Widget {
	var notices []w.Widget
	if alone && h.HasCode() {
		notices = append(notices, h.codeCard())
	}
	if err := h.status.Group.Warning(); err != nil && alone {
		notices = append(notices, Problem(err))
	}
	if online := h.status.Online; online.State == lobbyclient.Failed {
		notices = append(notices, Problem(online.Err))
	}
	if obstacle := h.obstacle(); obstacle != nil {
		notices = append(notices, obstacle)
	}
	return w.If(len(notices) > 0, w.Column(w.Gap, notices...))
}

func (h *Host) codeCard() w.Widget {
	code := h.status.Group.Code
	return w.Card(w.Column(w.Gap,
		w.Text{Text: code.String(), Style: w.Title, Color: w.Accent, Align: w.Middle, Lines: 1},
		w.Text{Text: "Friends enter it once, under Join a game. Next time any of you can host.", Style: w.Small, Align: w.Middle},
		w.Center(w.Button{Label: "Copy the code", Icon: w.IconCopy, Kind: w.Primary, Default: true, OnPress: func() { copyCode(h.sh, h.client, code) }}),
	))
}

// obstacle says why a friend cannot get through, and offers the router's help if that would do.
func (h *Host) obstacle() w.Widget {
	if h.status.Obstacle == nil {
		return nil
	}
	open := w.Button{Label: "Open the port on my router", Icon: w.IconGlobe, Kind: w.Primary, OnPress: h.listener.MapPort}
	return w.Column(w.Tight, w.Notice("A friend cannot get through. "+shell.Sentence(h.status.Obstacle), w.Caution), w.If(h.status.MappingWouldHelp, open))
}

// TakeReplies lets in the friends whose replies to the invite are in a text.
func (h *Host) TakeReplies(text string) {
	h.sh.Tasks.GoBeforeExit(func() {
		taken, err := h.listener.TakeReplies(text)
		switch {
		case taken == 1:
			h.sh.Toasts.Show("Calling your friend, who should be here in seconds.")
		case taken > 1:
			h.sh.Toasts.Show(fmt.Sprintf("Calling %d friends, who should be here in seconds.", taken))
		}
		if err != nil {
			h.sh.Tasks.Post(func() { h.sh.Dialogs.Alert("That reply will not do", err) })
		}
	})
}

// Problem shows an error that does not stop anything, or nothing for nil.
func Problem(err error) w.Widget {
	if err == nil {
		return nil
	}
	return w.Notice(shell.Sentence(err), w.Caution)
}
