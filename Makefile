# make run starts Pitwall and make test tests it. Both install the system packages they lack.

LINTER := github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
FYNE   := fyne.io/tools/cmd/fyne@v1.7.4
NFPM   := github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.47.0
WINRES := github.com/tc-hib/go-winres@v0.3.3
SAMPLE := assets/samples/3-harbour-circuit.map

# The packages that need no C compiler, and so build for every system from any.
PURE := ./cmd/pit ./sim/... ./solverrun/... ./render/... ./assets/... ./editor/model/...

# The packages whose tests need no POSIX shell. Those of cmd/pit bring their own solvers for Windows.
UNDER_WINE := ./cmd/pit ./solverrun/disk ./solverrun/program ./solverrun/results ./solverrun/lab ./solverrun/watch ./editor/model/settings

HEADLESS := $(if $(DISPLAY),,$(filter Linux,$(shell uname)))

.PHONY: run test test-firefox test-languages lint cross bench test-windows dist dist-linux dist-windows dist-mac screenshots

run:
ifdef HEADLESS
	@echo "There is no display, so pit races the sample track and draws race.png."
	@go run ./cmd/pit run $(SAMPLE) --time 2s --save-route race.route
	@go run ./cmd/pit render $(SAMPLE) race.route -o race.png
else
	@.ci/packages window
	@echo "Building. The first time takes about three minutes."
	@go run ./cmd/pitwall
endif

# One package at a time: solvers under test need their cores. RAPID_SEED=0 tries new random cases.
test: export RAPID_SEED ?= 1
test:
	@.ci/packages test
	go test -p 1 ./...
	go test -p 1 -race -skip TheLaws ./solverrun/arena ./solverrun/results ./solverrun/contest ./render/race ./editor/model/...
	go test -p 1 -race ./sim/solve -run Workers
	go test -race ./solverrun/batch -run 'Guard(Cores|Clean|Keeps)'
	go test -race ./solverrun -run 'Stop|Canonical|Outlives'

# The tests of the pages once more, in Firefox in place of Chromium.
FIREFOX_PROGRAM ?= firefox-esr
test-firefox:
	@.ci/packages firefox
	FIREFOX=$(FIREFOX_PROGRAM) go test -p 1 ./render/site/... ./solverrun/arena -run 'InABrowser|Gestures|KeepsItsFocus'

# Every language with its real toolchain. Debian has no Kotlin of today and no .NET, so those come from conda-forge.
CONDA := $(CURDIR)/.tools/languages
test-languages: $(CONDA)
	@.ci/packages languages
	CONDA_PREFIX=$(CONDA) PATH="$$PATH:$(CONDA)/bin:$(CONDA)/lib/dotnet" \
		go test ./solverrun/batch -count 1 -run Languages -all-languages

lint: .tools/golangci-lint
	@.ci/packages window
	go vet ./...
	.tools/golangci-lint run

cross:
	@for system in linux darwin windows; do \
		echo "compiling for $$system"; \
		CGO_ENABLED=0 GOOS=$$system go vet $(PURE) || exit; \
	done

# BENCH narrows the run, as in make bench BENCH=Par.
BENCH ?= .
bench:
	@.ci/packages test
	xvfb-run --auto-servernum --server-args="-screen 0 1920x1080x24" go test -p 1 -run '^$$' -bench '$(BENCH)' -timeout 1h ./...

test-windows: export RAPID_SEED ?= 1
test-windows: dist-windows
	CGO_ENABLED=0 GOOS=windows go test -p 1 -tags wine -ldflags -checklinkname=0 -exec $(CURDIR)/.ci/wine $(UNDER_WINE)
	go test ./cmd/pitwall -count 1 -run TestUnderWine -windows $(CURDIR)/dist/Pitwall/pitwall.exe

dist: dist-linux dist-windows
	assets/packaging/dist pit

dist-linux: .tools/nfpm
	@.ci/packages window
	assets/packaging/dist linux

dist-windows: .tools/go-winres
	@.ci/packages windows
	assets/packaging/dist windows

# On a Mac. fyne package rewrites FyneApp.toml, so the old one is put back whatever happens.
dist-mac:
	go build -ldflags '-s -w' -o dist/pitwall ./cmd/pitwall
	cp -p FyneApp.toml dist && trap 'mv dist/FyneApp.toml .' EXIT && go run $(FYNE) package --os darwin --executable dist/pitwall
	assets/packaging/notices ./cmd/pitwall >Pitwall.app/Contents/Resources/NOTICES.txt
	rm -rf dist/Pitwall.app && mv Pitwall.app dist

screenshots:
	@.ci/packages test
	go test ./cmd/pitwall -count 1 -run Pictures -pictures $(CURDIR)/docs/pictures
	go run ./cmd/pit render $(SAMPLE) docs/examples/routes/*.route --name Apex --name 'Blue Shift' --name 'Late Brakers' --size 880x550 --speed 25 -o docs/pictures/race.gif

.tools/golangci-lint:
	GOBIN=$(CURDIR)/.tools go install $(LINTER)

$(CONDA):
	micromamba create --yes --quiet --prefix $@ --override-channels --channel conda-forge kotlin dotnet-sdk

.tools/nfpm:
	GOBIN=$(CURDIR)/.tools go install $(NFPM)

.tools/go-winres:
	GOBIN=$(CURDIR)/.tools go install $(WINRES)
