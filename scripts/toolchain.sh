# shellcheck shell=bash
# Finds or installs each tool. Installed tools live in the user's cache folder, shared by all clones.

: "${root:?is the checkout}"
cache=${XDG_CACHE_HOME:-$HOME/.cache}/daybit

readonly MIN_RUST=1.95 MIN_NODE=22.18 MIN_JDK=17 WASM_TARGET=wasm32-unknown-unknown
readonly TRUNK=0.21.14

say() { printf 'daybit: %s\n' "$*" >&2; }
stop() { say "$*" && exit 1; }
has() { command -v "$1" >/dev/null; }
at_least() { [[ $(printf '%s\n' "$1" "$2" | sort -V | head -n 1) == "$2" ]]; }
checksum() { cksum <"$1" | cut -d ' ' -f 1; }

rust_is_recent() { has cargo && at_least "$(rustc --version | cut -d ' ' -f 2)" "$MIN_RUST"; }
rust_has_wasm() { [[ -d $(rustc --print target-libdir --target "$WASM_TARGET") ]]; }
node_is_recent() { has npm && at_least "$(node -p process.versions.node)" "$MIN_NODE"; }

# Prints the folder of the conda environment that a file describes, creating it if need be.
conda_environment() {
  local prefix
  prefix=$cache/conda-$(checksum "$1")
  if [[ ! -e $prefix/.complete ]]; then
    say "installing $2 from conda-forge into $prefix (about a minute)"
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --file "$1" >&2 || stop "micromamba could not install $2"
    touch "$prefix/.complete"
  fi
  echo "$prefix"
}

provide_rust_and_node() {
  if rust_is_recent && rust_has_wasm && node_is_recent; then
    return
  elif has micromamba; then
    CONDA_PREFIX=$(conda_environment "$root/scripts/environment.yml" "Rust, Node and Trunk")
    export CONDA_PREFIX PATH=$CONDA_PREFIX/bin:$PATH
    # This points cargo at the environment's own linker.
    # shellcheck source=/dev/null
    source "$CONDA_PREFIX/etc/conda/activate.d/rust.sh"
  elif rust_is_recent && node_is_recent && has rustup; then
    say "adding the $WASM_TARGET target with rustup"
    rustup target add "$WASM_TARGET" >&2 || stop "rustup could not add $WASM_TARGET. Install micromamba and run this again."
  else
    stop "install micromamba, or else Node $MIN_NODE or later and Rust $MIN_RUST or later with the $WASM_TARGET target."
  fi
}

# cargo_tool CRATE VERSION PROGRAM [OPTIONS OF CARGO INSTALL]
cargo_tool() {
  local prefix=$cache/$1-$2
  if has "$3" && [[ $("$3" --version) == *"$2"* ]]; then
    return
  elif [[ ! -x $prefix/bin/$3 ]]; then
    say "compiling $1 $2 into $prefix (a minute or two, once)"
    # Each runs for seconds, so it is built as quickly as can be.
    CARGO_PROFILE_DEV_DEBUG=false cargo install --quiet --locked --debug --root "$prefix" --bin "$3" "${@:4}" "$1@$2" >&2 ||
      stop "could not compile $1. It needs a C compiler."
  fi
  export PATH=$prefix/bin:$PATH
}

provide_wasm_tools() {
  # The command must be the same version as the crate.
  local bindgen
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/^version = "\(.*\)"/\1/p;}' "$root/Cargo.lock")
  cargo_tool wasm-bindgen-cli "$bindgen" wasm-bindgen --no-default-features
  cargo_tool trunk "$TRUNK" trunk
}

provide_packages() {
  local stamp
  stamp=$root/node_modules/.installed-$(checksum "$root/package-lock.json")
  if [[ ! -e $stamp ]]; then
    say "installing wrangler and the other npm packages"
    (cd "$root" && npm ci --prefer-offline --no-audit --no-fund --loglevel=error >&2)
    touch "$stamp"
  fi
  export PATH=$root/node_modules/.bin:$PATH
}

provide_chromium() {
  local name
  for name in "${CHROMIUM:-chromium}" chromium-browser google-chrome; do
    if CHROMIUM=$(command -v "$name"); then
      export CHROMIUM
      return
    fi
  done
  if has apt-get && [[ $(id -u) == 0 ]]; then
    say "installing Chromium with apt-get"
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium fonts-noto-cjk >/dev/null
    CHROMIUM=$(command -v chromium)
  else
    say "installing Chromium with Playwright"
    playwright-core install chromium >&2 || stop "install Chromium, and put it on PATH or name it in CHROMIUM."
    CHROMIUM=$(cd "$root" && node -p 'require("playwright-core").chromium.executablePath()')
  fi
  export CHROMIUM
}

# Chromium without its windows, which needs half the CPU time. Where Debian's cannot be had, the whole browser serves.
provide_chromium_shell() {
  local name=chromium-headless-shell
  if ! has "$name" && [[ $(id -u) == 0 ]] && apt-cache show "$name" &>/dev/null; then
    say "installing $name with apt-get"
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$name" >/dev/null || say "going on without $name"
  fi
  CHROMIUM_SHELL=$(command -v "${CHROMIUM_SHELL:-$name}" || echo "$CHROMIUM")
  export CHROMIUM_SHELL
}

provide_other_browsers() {
  if ! has firefox-esr || ! has WebKitWebDriver || ! has xvfb-run; then
    local packages=(firefox-esr webkit2gtk-driver xvfb xauth)
    if ! has apt-get || [[ $(id -u) != 0 ]]; then stop "install Debian's ${packages[*]}: the soak tests need them."; fi
    say "installing ${packages[*]} with apt-get"
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}" >/dev/null
  fi
  if ! has geckodriver; then
    has micromamba || stop "install micromamba, or else geckodriver: the soak tests need it."
    PATH=$PATH:$(conda_environment "$root/scripts/browser-environment.yml" "geckodriver")/bin
  fi
}

# The environment comes last on PATH, so that the examples run on a Python without its packages.
provide_python_tools() {
  local requirements=$root/scripts/requirements.txt prefix
  prefix=$cache/python-$(checksum "$requirements")
  if [[ ! -e $prefix/.complete ]]; then
    say "installing the tools in Python into $prefix"
    python3 -m venv "$prefix" || stop "install Python 3.10 or later with its venv module: the lints and tests need it."
    "$prefix/bin/pip" install --quiet --disable-pip-version-check --requirement "$requirements" >&2
    touch "$prefix/.complete"
  fi
  export PATH=$PATH:$prefix/bin TOOLS_PYTHON=$prefix/bin/python
}

# `java` alone may be a runtime that cannot compile, or the stub of macOS.
provide_jdk() {
  local version
  version=$(javac -version 2>/dev/null | cut -d ' ' -f 2) || true
  if ! at_least "${version:-0}" "$MIN_JDK"; then
    has micromamba || stop "install micromamba, or else JDK $MIN_JDK or later: the tests run the examples in Java."
    PATH=$(conda_environment "$root/scripts/java-environment.yml" "a JDK")/lib/jvm/bin:$PATH
  fi
}

provide_test_tools() {
  if ! has redis-server || ! has shellcheck; then
    has micromamba || stop "install micromamba, or else redis-server and shellcheck: the tests need them."
    PATH=$PATH:$(conda_environment "$root/scripts/test-environment.yml" "Redis and ShellCheck")/bin
  fi
  provide_chromium
  provide_chromium_shell
  provide_python_tools
  provide_jdk
}

provide_wrk() {
  if ! has wrk; then
    has micromamba || stop "install micromamba, or else wrk: the benchmarks need it."
    PATH=$PATH:$(conda_environment "$root/scripts/bench-environment.yml" wrk)/bin
  fi
}

provide_soak_tools() {
  if ! has weed || ! has nginx; then
    has micromamba || stop "install micromamba, or else SeaweedFS and nginx: the slow tests need them."
    PATH=$PATH:$(conda_environment "$root/scripts/soak-environment.yml" "SeaweedFS and nginx")/bin
  fi
}
