//go:build darwin

package filedialog

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
)

// chooseScript is fixed text. The title and the folder reach it as arguments, so
// nothing in them can become AppleScript. Error -128 is the Cancel button.
const chooseScript = `on run {wanted, heading, startPath}
	set startFolder to POSIX file startPath as alias
	activate
	try
		if wanted is "folder" then
			return POSIX path of (choose folder with prompt heading default location startFolder)
		end if
		return POSIX path of (choose file with prompt heading default location startFolder)
	on error number -128
		return ""
	end try
end run`

// Show has osascript show the dialog, and waits for the player's choice,
// which is empty if they cancel. The dialog closes with ctx.
func Show(ctx context.Context, request Request) (string, error) {
	wanted := "file"
	if request.wantsFolder() {
		wanted = "folder"
	}
	output, err := exec.CommandContext(ctx, "/usr/bin/osascript", "-e", chooseScript, "--", wanted, request.Title, request.StartFolder).Output()
	path := strings.TrimSuffix(string(output), "\n")
	if err != nil || path == "" {
		return "", err
	}
	return filepath.Clean(path), nil
}
