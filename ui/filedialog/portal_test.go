//go:build linux && !(cgo && gtk)

package filedialog

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/godbus/dbus/v5"

	"twoup/ui/uitest/bustest"
)

// portal is a desktop's, which answers before OpenFile has returned.
type portal struct {
	bus *dbus.Conn
	// answer gives the outcome and the URI, or else leaves the dialog open.
	answer func(title string, options map[string]dbus.Variant) (outcome uint32, uri string, answered bool)
}

func (portal) Get(_, _ string) (dbus.Variant, *dbus.Error) {
	return dbus.MakeVariant(uint32(folderVersion)), nil
}

func (p portal) OpenFile(_, title string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
	const handle = portalPath + "/request/ours"
	respond := func(handle dbus.ObjectPath, outcome uint32, uri string) {
		_ = p.bus.Emit(handle, portalRequest+".Response", outcome, map[string]any{"uris": []string{uri}})
	}
	respond(portalPath+"/request/another", 0, "file:///another/program's")
	if outcome, uri, answered := p.answer(title, options); answered {
		respond(handle, outcome, uri)
	}
	return handle, nil
}

func TestThePortalsAnswerIsThePathChosen(t *testing.T) {
	bus := bustest.Start(t)
	request := Request{Title: `Open "$(a)" ROM`, Extensions: []string{"7z"}, StartFolder: "/roms"}
	if _, err := Show(t.Context(), request); err == nil {
		t.Fatal("a desktop without a portal gave no error, so the browser would not take over")
	}
	if _, err := bus.RequestName(portalService, 0); err != nil {
		t.Fatal(err)
	}
	for _, tc := range []struct {
		outcome   uint32
		uri, want string
		fails     bool
		abandoned bool
	}{
		{uri: "file:///roms/100%25%20%E9%81%8A%23.7z", want: "/roms/100% 遊#.7z"},
		{outcome: 1},
		{outcome: 2},
		{uri: "smb://nas/game.7z", fails: true},
		{abandoned: true, fails: true},
	} {
		ctx, cancel := context.WithCancel(t.Context())
		desktop := portal{bus, func(title string, options map[string]dbus.Variant) (uint32, string, bool) {
			var filters []portalFilter
			if err := options["filters"].Store(&filters); err != nil || dbus.SignatureOf(filters).String() != "a(sa(us))" {
				t.Errorf("the filters are %v (%v)", options["filters"], err)
			} else if matches, _ := filepath.Match(filters[0].Patterns[0].Glob, "GAME.7Z"); !matches {
				t.Errorf("the filters %v hide GAME.7Z", filters)
			}
			if folder, _ := options["current_folder"].Value().([]byte); title != request.Title || string(folder) != "/roms\x00" {
				t.Errorf("the dialog is %q, in %q", title, folder)
			}
			if tc.abandoned {
				cancel()
			}
			return tc.outcome, tc.uri, !tc.abandoned
		}}
		for _, name := range []string{portalChooser, "org.freedesktop.DBus.Properties"} {
			if err := bus.Export(desktop, portalPath, name); err != nil {
				t.Fatal(err)
			}
		}
		if path, err := Show(ctx, request); path != tc.want || (err != nil) != tc.fails {
			t.Errorf("%+v gave %q, %v", tc, path, err)
		}
		cancel()
	}
}
