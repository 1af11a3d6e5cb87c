need_workspace
cd "$root"
exec "${typescript[@]}" scripts/src/commands/generate.ts --write
