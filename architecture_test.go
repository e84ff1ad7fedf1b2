package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// layers is the table in docs/architecture.md. A folder imports only later rows.
var layers = [][]string{
	{"main.go"}, {"ui"}, {"lobbyserver"}, {"lobbyclient"}, {"play"}, {"netplay"}, {"saves"},
	{"nes", "snes"}, {"ppu", "apu"}, {"emu"}, {"assets"},
}

var coreFolders = []string{"nes", "snes", "ppu", "apu"}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, folder) })
}

// eachSourceFile visits every Go file but tests, with its top-level folder.
func eachSourceFile(t *testing.T, visit func(path, folder string, file *ast.File)) {
	t.Helper()
	err := filepath.WalkDir(".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err == nil {
			folder, _, _ := strings.Cut(filepath.ToSlash(path), "/")
			visit(filepath.ToSlash(path), folder, file)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestImportsPointDown(t *testing.T) {
	eachSourceFile(t, func(path, folder string, file *ast.File) {
		if layerOf(folder) < 0 {
			t.Errorf("%s is outside the layout", path)
		}
		for _, spec := range file.Imports {
			if imported := strings.Trim(spec.Path.Value, `"`); !mayImport(folder, imported) {
				t.Errorf("%s must not import %s", path, imported)
			}
		}
	})
}

// netplayLayers is the table in docs/protocol.md. A package of netplay imports
// only later rows, and the rows from "session" down do not use pion.
var netplayLayers = [][]string{
	{"link/rtc", "matchtest", "stream/streamtest"}, {"netsim", "turnframe/turntest"}, {"turnframe"},
	{"session"}, {"admission", "pump"}, {"match", "stream"}, {"wire", "stream/pixels"}, {"room", "rollback", "uplink"}, {"auth"}, {"link"}, {"sockets"}, {"rtt", "wait"},
}

func TestImportsInsideNetplayPointDown(t *testing.T) {
	rowOf := func(name string) int {
		return slices.IndexFunc(netplayLayers, func(row []string) bool { return slices.Contains(row, name) })
	}
	eachSourceFile(t, func(path, _ string, file *ast.File) {
		name, inNetplay := strings.CutPrefix(filepath.ToSlash(filepath.Dir(path)), "netplay/")
		if inNetplay && rowOf(name) < 0 {
			t.Errorf("%s is outside netplay's layout", path)
		}
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			target, ours := strings.CutPrefix(imported, "twoup/netplay/")
			usesTransport := strings.HasPrefix(imported, "github.com/pion/") && rowOf(name) >= rowOf("session")
			if inNetplay && (usesTransport || ours && rowOf(target) <= rowOf(name)) {
				t.Errorf("%s must not import %s", path, imported)
			}
		}
	})
}

func mayImport(folder, imported string) bool {
	inside, ours := strings.CutPrefix(imported, "twoup/")
	target, _, _ := strings.Cut(inside, "/")
	switch {
	case strings.HasPrefix(imported, "github.com/hajimehoshi/ebiten"):
		return folder == "ui"
	case !ours && slices.Contains(coreFolders, folder):
		return !slices.Contains([]string{"os", "time", "sync", "net", "math/rand/v2"}, imported)
	case !ours || target == folder:
		return true
	case target == "nes" || target == "snes":
		return folder == "play"
	default:
		return layerOf(target) > layerOf(folder)
	}
}

// Floats round differently from one CPU to another, and goroutines cannot be
// snapshotted.
func TestCoresHaveNoFloatsOrGoroutines(t *testing.T) {
	eachSourceFile(t, func(path, folder string, file *ast.File) {
		if !slices.Contains(coreFolders, folder) {
			return
		}
		for node := range ast.Preorder(file) {
			switch node := node.(type) {
			case *ast.GoStmt:
				t.Errorf("%s starts a goroutine", path)
			case *ast.Ident:
				if node.Name == "float32" || node.Name == "float64" {
					t.Errorf("%s uses %s", path, node.Name)
				}
			}
		}
	})
}
