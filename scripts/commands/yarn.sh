need_workspace
use_npm_registry
exec yarn "$@"
