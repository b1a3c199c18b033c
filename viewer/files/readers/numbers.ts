import type { Problem } from '../problem.js';
import { lineProblem } from '../text.js';

const decimalComma = /^[-+]?\d*,\d+(e[-+]?\d+)?$/i;
const perhapsThousands = /^[-+]?[1-9]\d{0,2},\d{3}$/;

/** Reads the numbers of one text file. `parseFloat` would read "1,5" as 1 and say nothing. */
export class Numbers {
  #hasDecimalCommas = false;
  #doubt: Problem | undefined;

  /** The value of a word on the line at `index`. */
  read(index: number, word: string | undefined): number {
    if (word === undefined) throw lineProblem(index, 'a number is missing, so the file may be truncated');
    const value = Number(word);
    return word && Number.isFinite(value) ? value : this.#readUnusual(index, word);
  }

  /** As `read`, but NaN where an exporter wrote that it had no value, such as "nan" or "-1.#IND". */
  readOptional(index: number, word: string | undefined): number {
    return word && Number.isNaN(Number(word)) && /nan|inf|\.#/i.test(word) ? NaN : this.read(index, word);
  }

  /** Call it after the last number. Throws if no comma in the file has shown whether "1,234" is 1.234 or 1234. */
  finish(): void {
    if (this.#doubt && !this.#hasDecimalCommas) throw this.#doubt;
  }

  #readUnusual(index: number, word: string): number {
    let digits = word.replace('−', '-').replace(/[,;]$/, '');
    if (perhapsThousands.test(digits)) {
      const cause = `"${word}" may have a decimal comma or a thousands mark; write decimal points, and no thousands marks`;
      this.#doubt ??= lineProblem(index, cause);
    } else if (decimalComma.test(digits)) this.#hasDecimalCommas = true;
    if (decimalComma.test(digits)) digits = digits.replace(',', '.');
    if (digits && Number.isFinite(Number(digits))) return Number(digits);
    const advice = /[,;]/.test(word) ? '; write spaces between numbers, and no thousands marks' : '';
    throw lineProblem(index, `"${word.slice(0, 40)}" is not a number${advice}`);
  }
}
