# shellcheck shell=bash
# Functions that install what is missing and leave the rest alone. Source this from the repository's root.

# Installs the named Debian packages.
install_debian() {
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq "${missing[@]}"
}

# Installs the packages of package-lock.json.
install_node_modules() {
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
}

# Installs .ci/requirements.txt in an environment under target/, and puts that first on PATH.
install_python_tools() {
  python3 -c 'import ensurepip' 2>/dev/null || install_debian python3-venv
  [[ -x target/venv/bin/pip ]] || python3 -m venv target/venv
  target/venv/bin/pip install --quiet --disable-pip-version-check --requirement .ci/requirements.txt
  PATH=$PWD/target/venv/bin:$PATH
}

# Puts actionlint on PATH. Debian has no package for it, so this takes conda-forge's.
install_actionlint() {
  PATH=$PATH:$PWD/target/actionlint/bin
  command -v actionlint >/dev/null || micromamba create --quiet --yes --prefix "$PWD/target/actionlint" --channel conda-forge actionlint
}
