Name:           sepglow
Version:        1.3.0
Release:        1%{?dist}
Summary:        Command that adds glows and outlines to PNG sprites
License:        MIT
Source0:        %{name}-%{version}.tar.gz

BuildRequires:  gcc
BuildRequires:  make
BuildRequires:  pkgconfig(egl)
BuildRequires:  pkgconfig(glesv2)
BuildRequires:  pkgconfig(libpng)
# For the command.
BuildRequires:  pkgconfig(json-c)
BuildRequires:  pkgconfig(libwebp)
BuildRequires:  pkgconfig(libwebpmux)
BuildRequires:  pkgconfig(libxml-2.0)
# For the tests.
BuildRequires:  pkgconfig(check)
BuildRequires:  glslang
BuildRequires:  mesa-dri-drivers
BuildRequires:  python3
BuildRequires:  python3dist(pillow)
BuildRequires:  python3dist(pypng)
Requires:       lib%{name}-headless%{?_isa} = %{version}-%{release}

%description
sepglow draws glows, drop shadows and outlines around sprites, at a cost that
hardly grows with their size. The command renders files, sprite sheets and
looping animations, and benchmarks the GL.

%package -n lib%{name}
Summary:        Glows and outlines around sprites on OpenGL ES 2.0

%description -n lib%{name}
The sepglow library that draws inside a program's own GL context.

%package -n lib%{name}-headless
Summary:        Glows and outlines for RGBA buffers and PNG files
Requires:       lib%{name}%{?_isa} = %{version}-%{release}
# Loaded through EGL, where the linker cannot see it.
Requires:       libglvnd-gles%{?_isa}

%description -n lib%{name}-headless
The sepglow library for programs that have no GL context.

%package -n lib%{name}-devel
Summary:        Development files for sepglow
Requires:       lib%{name}%{?_isa} = %{version}-%{release}
Requires:       lib%{name}-headless%{?_isa} = %{version}-%{release}

%description -n lib%{name}-devel
The headers, manual and examples for both sepglow libraries.

%prep
%autosetup

%build
%configure --disable-static --with-egl --without-sdl2
# libtool would otherwise add an rpath where it does not know the library folder as the system's.
sed -i 's|^sys_lib_dlsearch_path_spec="|&%{_libdir} |' libtool
%make_build

%install
%make_install
rm -f %{buildroot}%{_libdir}/*.la

%check
%make_build check

%files
%doc NEWS README.md
%{_bindir}/sepglow
%{_datadir}/bash-completion/completions/sepglow
%{_datadir}/sepglow/
%{_mandir}/man1/sepglow.1*

%files -n lib%{name}
%license LICENSE
%{_libdir}/libsepglow.so.0*

%files -n lib%{name}-headless
%{_libdir}/libsepglow-headless.so.0*

%files -n lib%{name}-devel
%doc doc/*.md doc/images doc/examples/*.[ch] doc/examples/*.cpp src/adapters
%{_includedir}/sepglow/
%{_libdir}/libsepglow.so
%{_libdir}/libsepglow-headless.so
%{_libdir}/cmake/sepglow/
%{_libdir}/pkgconfig/sepglow.pc
%{_libdir}/pkgconfig/sepglow-headless.pc
%{_mandir}/man3/sepglow.3*
%{_mandir}/man3/sepglow-headless.3*

%changelog
* Thu Dec 31 2026 The sepglow authors - 1.3.0-1
- Package sepglow 1.3.0.

* Thu Dec 31 2026 The sepglow authors - 1.2.0-1
- Package sepglow 1.2.0.

* Sat Dec 26 2026 The sepglow authors - 1.1.0-1
- Package sepglow 1.1.0.

* Fri Dec 25 2026 The sepglow authors - 1.0.0-1
- Package sepglow 1.0.0.
