import { diagnoseInput } from '../monitor/diagnoseInput';
import { streamOf } from '../sources/files/__testUtils__/inputs';
import { NOW, pastes } from '../sources/paste/__testUtils__/pastes';

const FORMS: Record<string, (text: string) => string> = {
  'as printed': text => text,
  'with CRLF': text => text.replaceAll('\n', '\r\n'),
  quoted: text => text.replace(/^(?=.)/gm, '> '),
  indented: text => text.replace(/^(?=.)/gm, '    '),
  'with spaces collapsed': text => text.replace(/ +/g, ' ').replace(/^ /gm, ''),
};

describe.each(Object.entries(pastes))(
  '%s',
  (_, { text, is, says = [], aligned }) => {
    const forms = Object.keys(FORMS).filter(
      form =>
        !(aligned && form.includes('collapsed')) &&
        !(form === 'quoted' && text.includes('{"')),
    );

    it.each(forms)('%s', async form => {
      const { status, error, incidents } = await diagnoseInput(
        streamOf(FORMS[form](text)),
        { now: NOW },
      );

      const alarms = incidents
        .filter(each => each.severity !== 'info')
        .map(
          ({ severity, check, cause }) =>
            `${severity} ${check} ${cause.kind} ${cause.name}`,
        );
      const said = [
        error ?? '',
        ...incidents.map(each => `${each.title} ${each.explanation}`),
      ].join('\n');
      expect({ is: alarms.length ? alarms : status, said }).toEqual({
        is,
        said,
      });
      for (const words of says) expect(said).toContain(words);
      expect(said).not.toMatch(/undefined|NaN|\[object|no message/);
    });
  },
);
