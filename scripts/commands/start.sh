kubeconfig=
case $#:${1:-} in
  0:) ;;
  1:--kubeconfig=*) kubeconfig=$(absolute_file --kubeconfig "${1#*=}") ;;
  2:--kubeconfig) kubeconfig=$(absolute_file --kubeconfig "$2") ;;
  *) die "usage: ./dev start [--kubeconfig FILE]" ;;
esac
need_workspace
need_app
exec "${typescript[@]}" "$root/scripts/src/commands/start.ts" "$kubeconfig"
