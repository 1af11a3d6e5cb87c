need_workspace
cd "$root"
supervised node node_modules/typescript/bin/tsc
exec "${typescript[@]}" scripts/src/commands/apiReports.ts --write
