need_workspace
cd "$root"
exec "${typescript[@]}" scripts/src/commands/apiTypes.ts --write
