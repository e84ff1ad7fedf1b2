// Package filedialog shows the system's own dialog for choosing a file or a
// folder. Each system has its own Show, which the build selects.
package filedialog

// Request says what is to be chosen.
type Request struct {
	Title string
	// Extensions are those of the files shown at first, without dots. With none,
	// a folder is chosen.
	Extensions  []string
	StartFolder string
}

func (r Request) wantsFolder() bool { return len(r.Extensions) == 0 }
