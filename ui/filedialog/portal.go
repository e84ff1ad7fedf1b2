//go:build !windows && !darwin && !(linux && cgo && gtk)

package filedialog

import (
	"context"
	"crypto/rand"
	"errors"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/godbus/dbus/v5"

	"twoup/emu/diskfile"
)

const (
	portalService = "org.freedesktop.portal.Desktop"
	portalPath    = "/org/freedesktop/portal/desktop"
	portalChooser = "org.freedesktop.portal.FileChooser"
	portalRequest = "org.freedesktop.portal.Request"
	// folderVersion is the first version of portalChooser that can choose a folder.
	folderVersion = 3
)

// portalFilter is a named list of patterns, in the shape that D-Bus calls (sa(us)).
type portalFilter struct {
	Name     string
	Patterns []portalPattern
}

type portalPattern struct {
	// Kind is 0 for a glob.
	Kind uint32
	Glob string
}

// Show asks the desktop portal, and waits for the player's choice, which
// is empty if they cancel. The portal closes its dialog when the connection
// closes, and the connection closes with ctx.
func Show(ctx context.Context, request Request) (string, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return "", err
	}
	defer bus.Close()
	if err := errors.Join(bus.Auth(nil), bus.Hello()); err != nil {
		return "", err
	}
	portal := bus.Object(portalService, portalPath)
	var version uint32
	if err := portal.StoreProperty(portalChooser+".version", &version); err != nil {
		return "", err
	}
	if request.wantsFolder() && version < folderVersion {
		return "", errors.New("the desktop's dialog cannot choose a folder")
	}

	// The answer may come before OpenFile returns, so it is listened for first.
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(portalRequest), dbus.WithMatchMember("Response")); err != nil {
		return "", err
	}
	var handle dbus.ObjectPath
	if err := portal.Call(portalChooser+".OpenFile", 0, "", request.Title, portalOptions(request)).Store(&handle); err != nil {
		return "", err
	}
	for signal := range signals {
		if signal.Path == handle && signal.Name == portalRequest+".Response" {
			return chosenPath(signal)
		}
	}
	return "", errors.New("the connection to the desktop has closed")
}

func portalOptions(request Request) map[string]any {
	options := map[string]any{"handle_token": "twoup" + rand.Text(), "directory": request.wantsFolder(), "current_folder": []byte(request.StartFolder + "\x00")}
	if !request.wantsFolder() {
		suitable := portalFilter{Name: "Suitable files"}
		for _, extension := range request.Extensions {
			suitable.Patterns = append(suitable.Patterns, portalPattern{Glob: "*." + inEitherCase(extension)})
		}
		options["filters"] = []portalFilter{suitable, {"All files", []portalPattern{{Glob: "*"}}}}
	}
	return options
}

// inEitherCase turns "7z" into the glob "7[zZ]".
func inEitherCase(word string) string {
	var glob strings.Builder
	for _, r := range word {
		if upper := unicode.ToUpper(r); upper != r {
			glob.WriteString("[" + string(r) + string(upper) + "]")
		} else {
			glob.WriteRune(r)
		}
	}
	return glob.String()
}

func chosenPath(response *dbus.Signal) (string, error) {
	var outcome uint32
	var results map[string]dbus.Variant
	// Every outcome but 0 counts as Cancel: GTK reports a closed window as a failure.
	if err := dbus.Store(response.Body, &outcome, &results); err != nil || outcome != 0 {
		return "", err
	}
	if uris, _ := results["uris"].Value().([]string); len(uris) > 0 && filepath.IsAbs(diskfile.PathOfURI(uris[0])) {
		return diskfile.PathOfURI(uris[0]), nil
	}
	return "", errors.New("what was chosen is not on this computer")
}
