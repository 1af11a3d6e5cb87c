# The real programs that tests run against. Each find_ function puts its program on PATH, installing
# it if need be, or else fails and leaves in $missing a message that says what to install.

find_control_plane() {
  if [[ ${KUBEBUILDER_ASSETS:-} ]]; then export PATH=$KUBEBUILDER_ASSETS:$PATH; fi
  have etcd kube-apiserver kube-controller-manager kube-scheduler kubectl ||
    use_installed kubernetes ||
    from_conda_forge kubernetes kubernetes-server=1.34 kubernetes-client=1.34 etcd ||
    lacking "Put etcd, kube-apiserver, kube-controller-manager, kube-scheduler and kubectl on PATH or in \$KUBEBUILDER_ASSETS, or install micromamba, mamba or conda and this script will fetch them."
}

find_postgres() {
  have initdb postgres pg_isready || use_debian_postgres || use_installed postgres ||
    from_conda_forge postgres postgresql ||
    { apt_install postgresql && use_debian_postgres; } ||
    lacking "Install the PostgreSQL server, with initdb and postgres on PATH."
}

# Debian keeps the server's programs off PATH.
use_debian_postgres() {
  local folder
  for folder in /usr/lib/postgresql/*/bin; do
    [[ -x $folder/initdb ]] && export PATH=$PATH:$folder && return
  done
  return 1
}

find_alertmanager() {
  have alertmanager || use_installed alertmanager || use_debian_alertmanager ||
    { apt_install prometheus-alertmanager && use_debian_alertmanager; } ||
    from_conda_forge alertmanager alertmanager ||
    lacking "Install Prometheus Alertmanager, with alertmanager or prometheus-alertmanager on PATH."
}

# Debian gives the program another name.
use_debian_alertmanager() {
  local program
  program=$(command -v prometheus-alertmanager) && mkdir -p "$tools/debian" &&
    ln -sf "$program" "$tools/debian/alertmanager" && export PATH=$PATH:$tools/debian
}

find_helm() {
  have helm || use_installed helm || from_conda_forge helm kubernetes-helm ||
    lacking "Install Helm, and put it on PATH."
}

# conda-forge's prometheus comes without it. Debian has packaged it apart since version 13.
find_promtool() {
  have promtool || apt_install promtool || apt_install prometheus ||
    lacking "Install Prometheus, with promtool on PATH."
}

find_chromium() {
  if [[ ${CHROMIUM:-} ]]; then
    [[ -x $CHROMIUM ]] || lacking "CHROMIUM is set to '$CHROMIUM', which is not a program."
    return
  fi
  use_system_chromium || { apt_install chromium && use_system_chromium; } || use_playwright_chromium ||
    lacking "Install Chromium or Chrome, and put it on PATH or name it in \$CHROMIUM."
}

use_system_chromium() {
  local name
  for name in google-chrome chromium chromium-browser '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'; do
    CHROMIUM=$(command -v "$name") && export CHROMIUM && return
  done
  return 1
}

use_playwright_chromium() {
  CHROMIUM=$(cd "$root/test" && node --print 'require("@playwright/test").chromium.executablePath()') &&
    export CHROMIUM &&
    { [[ -x $CHROMIUM ]] || locked chromium node "$root/node_modules/@playwright/test/cli.js" install --no-shell chromium; }
}

# Only root gets packages installed for it: this script never asks for a password.
apt_install() {
  ((EUID == 0)) && have apt-get || return 1
  say "installing Debian's $1"
  locked apt apt_get install --yes --no-install-recommends "$1"
}

# Package lists are often absent or out of date, so a failure earns one more try with fresh ones.
apt_get() {
  export DEBIAN_FRONTEND=noninteractive
  apt-get -qq "$@" || { ((EUID == 0)) && apt-get -qq update && apt-get -qq "$@"; }
}

lacking() {
  missing=$1
  return 1
}
