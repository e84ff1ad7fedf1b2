package saves

import (
	"os"
	"slices"
	"strings"
	"time"

	"twoup/emu/plaintext"
)

const (
	// timeInName sorts by name, and has no character that a file system forbids.
	timeInName = "2006-01-02 15.04.05.000"

	reportFolder = "reports"
	// maxReports is how many reports of one kind are kept.
	maxReports = 20
)

// DatedPath is a new file in a subfolder, named by the time and a label that
// may be anybody's text. The extension includes its dot.
func (s *Store) DatedPath(folder, label, extension string) string {
	return s.Path(folder, time.Now().Format(timeInName)+" "+plaintext.FileName(label)+extension)
}

// WriteReport keeps the account of a crash or a desync, and returns its path.
// It deletes the oldest reports of that kind beyond maxReports.
func (s *Store) WriteReport(kind, text string) (string, error) {
	entries, _ := os.ReadDir(s.Path(reportFolder)) // in order of date
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		date, isOfKind := strings.CutSuffix(entry.Name(), " "+kind+".txt")
		_, err := time.Parse(timeInName, date)
		return !isOfKind || err != nil
	})
	for _, oldest := range entries[:max(0, len(entries)+1-maxReports)] {
		os.Remove(s.Path(reportFolder, oldest.Name()))
	}
	path := s.DatedPath(reportFolder, kind, ".txt")
	return path, WriteFile(path, []byte(text))
}
