# "goreleaser release --snapshot --clean" tries this out, and leaves the archives and wheels in dist/.
version: 2
project_name: slide

env: [CGO_ENABLED=0]

before:
  hooks:
    # Not in dist/, which must still be empty after the hooks.
    - go run -trimpath ./tools/manual -version {{ .Version }} -date {{ slice .CommitDate 0 10 }} .release
    - go run ./tools/licences -o .release/licences.txt ./cmd/slide ./cmd/slide-cluster
    # The tag "release" embeds this copy of the JavaScript package, for "slide site".
    - sh -c 'rm -rf internal/site/built .release/js && mkdir -p .release/js && cp -R js/lib internal/site/built'
    - go run ./tools/wasm internal/site/built
    - cp -R js/package.json js/index.d.ts js/README.md .release/js
    - cp -R internal/site/built .release/js/lib
    - sh -c 'cd .release/js && npm version --no-git-tag-version {{ .Version }} && npm pack --ignore-scripts'

builds:
  - &program
    id: slide-cluster
    binary: slide-cluster
    main: ./cmd/slide-cluster
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X github.com/slide/slide/internal/cli.version=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
  - <<: *program
    id: slide
    binary: slide
    main: ./cmd/slide
    tags: [release]
    hooks:
      post:
        - cmd: hatchling build -t wheel -d ../dist/wheels
          dir: python
          env: ["GOOS={{ .Os }}", "GOARCH={{ .Arch }}", "SLIDE_VERSION={{ .Version }}", "SLIDE_WHEEL_BINARY={{ .Path }}"]

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - LICENSE
      - README.md
      - CONTRIBUTING.md
      - CHANGELOG.md
      - docs
      - python/README.md
      - js/README.md
      - { src: .release/licences.txt, strip_parent: true }
      - { src: .release/man/*, dst: man, strip_parent: true }
      - { src: .release/completions/*, dst: completions, strip_parent: true }

checksum:
  name_template: checksums.txt
  extra_files: &packages [{ glob: dist/wheels/*.whl }, { glob: .release/js/*.tgz }]

release:
  github: { owner: slide, name: slide }
  draft: true
  extra_files: *packages
