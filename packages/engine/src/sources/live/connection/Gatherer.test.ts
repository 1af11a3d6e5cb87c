import { Gatherer } from './Gatherer';

describe('Gatherer', () => {
  const all = [];
  const connect = count =>
    Array.from({ length: count }, () => {
      const socket = {
        reading: true,
        bytesRead: 0,
        _handle: {
          readStart: () => (socket.reading = true),
          readStop: () => (socket.reading = false),
        },
      };
      all.push(new Gatherer(socket));
      return { socket, gatherer: all.at(-1) };
    })[0];

  beforeEach(() => jest.useFakeTimers());
  afterEach(() => {
    all.splice(0).forEach(each => each.stop());
    jest.useRealTimers();
  });

  it('never rests while the process has few connections', () => {
    const { socket } = connect(49);
    jest.advanceTimersByTime(1);
    expect(socket.reading).toBe(true);
  });

  it('rests for half a second at most', () => {
    const { socket } = connect(2000);
    const wake = jest.spyOn(socket._handle, 'readStart');
    jest.advanceTimersByTime(1);
    expect(socket.reading).toBe(false);
    jest.advanceTimersByTime(500);
    expect(wake).toHaveBeenCalledTimes(1);
  });

  it('reads at once, and without a rest, until a request is answered', () => {
    const { socket, gatherer } = connect(100);
    jest.advanceTimersByTime(1);
    const answered = gatherer.awaitAnswer();
    expect(socket.reading).toBe(true);
    jest.advanceTimersByTime(2000);
    expect(socket.reading).toBe(true);
    answered();
    answered();
    jest.advanceTimersByTime(550);
    expect(socket.reading).toBe(false);
  });

  it('reads a burst without a rest', () => {
    const { socket } = connect(100);
    socket.bytesRead += 100_000;
    jest.advanceTimersByTime(1);
    expect(socket.reading).toBe(true);
  });
});
