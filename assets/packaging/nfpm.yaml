# The .deb and the .rpm. assets/packaging/dist fills dist/linux first.
name: pitwall
version: ${VERSION}
arch: ${ARCH}
section: devel
maintainer: The Pitwall project
description: |-
  Track editor and race visualizer for vector-racing contests
  Draw tracks, run solvers, watch their routes race, and run whole contests.
contents:
  - {src: dist/linux/usr, dst: /usr, type: tree}
  - {src: dist/_pit, dst: /usr/share/zsh/vendor-completions/_pit, packager: deb}
  - {src: dist/_pit, dst: /usr/share/zsh/site-functions/_pit, packager: rpm}
overrides:
  deb:
    depends: [libc6 (>= 2.34), libgl1, libx11-6, libxcursor1, libxi6, libxinerama1, libxrandr2, libxxf86vm1, bubblewrap, librsvg2-bin]
    recommends: [ffmpeg, ghostscript, python3, fonts-noto-core, fonts-noto-color-emoji]
  rpm:
    depends: [glibc >= 2.34, libglvnd-glx, libX11, libXcursor, libXi, libXinerama, libXrandr, libXxf86vm, bubblewrap, librsvg2-tools]
    recommends: [/usr/bin/ffmpeg, ghostscript, python3, google-noto-color-emoji-fonts]
