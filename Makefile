# Needs only Go and make. docs/development.md describes each target.

GO ?= go
PROGRAM := build/twoup$(shell $(GO) env GOEXE)

# Debug information takes a sixth of the compiler's time, and only a debugger
# reads it. Every target leaves it out, so that they share the build cache.
export GOFLAGS := $(shell $(GO) env GOFLAGS) -gcflags=all=-dwarf=false

# The packages are built without cgo, so the tests are too. That also links them a
# third faster. Only the race detector and GTK need it.
export CGO_ENABLED = 0

# Many tests wait on real time, so more packages are tested at once than there
# are cores, and those that wait longest come first. GOGC saves the compiler a
# twentieth of its time.
TEST = TWOUP_LOOPBACK_ONLY=1 GOGC=400 $(GO) test -p $(shell echo $$(($$(getconf _NPROCESSORS_ONLN || echo 1) + 4)))
WAITING = ./ui/cli ./ui/screens/lobby ./ui/screens/roomscreen ./ui/screens ./ui/window

# The packages that share the most between goroutines, for the race detector.
CONCURRENT = ./ui/screens/lobby ./ui/screens/roomscreen ./netplay/session ./play ./play/library ./saves \
	./netplay/auth ./netplay/link/... ./netplay/netsim ./netplay/sockets ./lobbyclient/... ./lobbyserver/... \
	./ui/awake ./ui/screens ./ui/settings ./ui/sound

# With GTK 3, Linux's file dialog is linked in. Without it, the window asks the desktop portal.
TAGS := $(shell pkg-config --exists gtk+-3.0 2>/dev/null && echo gtk)

.PHONY: build run test race purego lint sweep netlab dist cross-check test-roms conformance conformance-probe bench soak

# An empty value lets Go use cgo if it finds a C compiler.
build: CGO_ENABLED = $(if $(TAGS),,0)
build:
	$(GO) build -tags "$(TAGS)" -o $(PROGRAM) .

run: build
	$(PROGRAM) --or-demo

# `make lint` runs go vet, which go test would otherwise run again.
test:
	$(TEST) -vet=off $(WAITING) ./...

# The tests left out spend their time in drawing or emulation, which the detector slows twentyfold.
race: CGO_ENABLED = 1
race:
	$(TEST) -vet=off -race -short -skip '^Test(RealWindow|EveryScreenFits|Every(Chip|Device)Plays|StreamedGuestsSee)' $(CONCURRENT)

# Whole consoles on the Go twins of the assembly, as other processors run them.
purego:
	$(GO) test -vet=off -tags purego -run '^TestGoldenDigests' ./nes ./snes

lint:
	$(GO) vet -tags conformance,cross,netlab ./...
	golangci-lint run ./...

SEED ?= 1

sweep:
	cd play/sweep && $(GO) test -v -timeout 120m -run '^TestSweep' -full -seed $(SEED)

# The tests run in namespaces of their own, which have no way off the machine.
netlab: build
	cd lobbyserver/netlab && $(GO) test -v -tags netlab -parallel 4 -program $(abspath $(PROGRAM)) \
		-exec "unshare --net --mount $$([ $$(id -u) = 0 ] || echo --map-root-user)"
	TWOUP_LOOPBACK_ONLY=1 $(GO) test -tags netlab -run '^TestProcessesGiveUp' ./ui/cli

dist:
	.ci/dist

cross-check: dist
	$(GO) test -v -timeout 60m -tags cross -run '^TestEveryPackageAgrees'

# Other people's test ROMs live outside the project, and are never committed.
export TWOUP_TEST_ROMS ?= $(HOME)/.cache/twoup/test-roms
ROM_ORIGIN ?= https://github.com

test-roms:
	grep -v '^#' testdata/conformance/repositories.tsv | while read -r repository commit; do \
		folder="$$TWOUP_TEST_ROMS/$$repository"; git init -q "$$folder" && \
		git -C "$$folder" fetch --depth 1 "$(ROM_ORIGIN)/$$repository" $$commit && \
		git -C "$$folder" checkout -q -f FETCH_HEAD || exit 1; \
	done

conformance:
	cd play/conformance && $(GO) test -tags conformance -timeout 30m -run '^TestScore'
	$(GO) test -tags conformance -timeout 30m -run Vectors ./apu/snesapu ./snes/w65816

conformance-probe:
	cd play/conformance && $(GO) test -tags conformance -timeout 120m -run '^TestProbe'

BENCH = TWOUP_LOOPBACK_ONLY=1 $(GO) test -tags conformance -timeout 60m -run '^$$'

bench:
	cd play/conformance && $(BENCH) -bench Percentiles -benchtime 1000x
	cd play/conformance && $(BENCH) -bench Stream -benchtime 1x
	$(BENCH) -p 1 -bench 'Start|Footprint|Press|FiveThousand|Library|ChipRollback' ./snes ./ui/window ./play/library ./lobbyserver

soak:
	cd ui/window && $(BENCH) -v -bench Soak -benchtime 1x
