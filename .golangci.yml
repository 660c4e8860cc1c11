version: "2"

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable: [depguard, forbidigo, gocognit, errorlint, nilerr, revive, unconvert, unparam]
  settings:
    forbidigo:
      forbid:
        - pattern: ^(widget\.New(Button|Check|Radio|Slider|Select|List|Entry|MultiLine)|dialog\.(NewF|Show)).*$
          msg: Fyne's own inputs swallow keys; use those of package ui
    gocognit:
      min-complexity: 25
    govet:
      disable: [composites]
    errcheck:
      # Closing what was only read, and printing to the terminal.
      exclude-functions: ["(*os.File).Close", "(io.Closer).Close", "(net.Conn).Close", "(*github.com/gofrs/flock.Flock).Close", "(*archive/zip.ReadCloser).Close", "(*net/http.Server).Close", fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    depguard:
      rules:
        sim:
          files: ["**/sim/**", "!$test", "!**/simtest/**"]
          deny:
            - {pkg: os, desc: "sim touches no file or process"}
            - {pkg: net, desc: "sim touches no socket"}
            - {pkg: pitwall/render, desc: &one-way "imports run cmd → editor → render, solverrun → sim"}
            - {pkg: pitwall/solverrun, desc: *one-way}
        below-the-editor:
          files: ["**/sim/**", "**/render/**", "**/solverrun/**", "**/assets/**"]
          deny:
            - {pkg: pitwall/editor, desc: *one-way}
            - {pkg: fyne.io, desc: "only the editor and cmd/pitwall know Fyne"}
        render:
          files: ["**/render/**", "!**/render/site/**"]
          deny:
            - {pkg: pitwall/solverrun, desc: "only render/site may import solverrun"}
          allow: [pitwall/solverrun/disk, pitwall/solverrun/tool]
          list-mode: lax
        command-line:
          files: ["**/cmd/pit/**"]
          deny:
            - {pkg: pitwall/editor, desc: "pit imports nothing of the editor"}
        solverrun:
          files: ["**/solverrun/**", "!$test"]
          deny:
            - {pkg: pitwall/render, desc: *one-way}
        windowless:
          files:
            - "**/cmd/pit/**"
            - "**/editor/model/**"
          deny:
            - {pkg: fyne.io, desc: "this package must work without a window"}
            - {pkg: pitwall/editor/ui, desc: "this package must work without a window"}
            - {pkg: pitwall/editor/view, desc: "this package must work without a window"}

formatters:
  enable: [gofumpt, goimports, golines]
  settings:
    golines:
      max-len: 120
      tab-len: 4
      shorten-comments: false
    gofumpt:
      module-path: pitwall
    goimports:
      local-prefixes: [pitwall]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
