// The simulator's process. `Simulator` starts it, and sends it commands.
import { Commands, Fleet } from './Fleet';

const fleet = new Fleet();

process.on(
  'message',
  async ({
    id,
    command,
    args,
  }: {
    id: number;
    command: keyof Commands;
    args: unknown[];
  }) => {
    try {
      process.send?.({
        id,
        result: await Reflect.apply(fleet[command], fleet, args),
      });
    } catch (error) {
      process.send?.({ id, error: String(error) });
    }
  },
);
process.once('disconnect', () => process.exit());
