configs=(--config "$root/app-config.yaml")
while (($#)); do
  case $1 in
    --config=*) file=${1#*=} ;;
    --config) (($# > 1)) && shift && file=$1 || die "--config needs a file." ;;
    *) die "usage: ./dev backend --config FILE" ;;
  esac
  shift
  file=$(absolute_file --config "$file")
  configs+=(--config "$file")
done
need_workspace
# Backstage allows guest sign-in only in development.
export NODE_ENV=${NODE_ENV:-development}
# Backstage looks for its package.json from the working directory.
cd "$root"
exec "${typescript[@]}" "$root/packages/backend/src/index.ts" "${configs[@]}"
