package org.limen.format.tables;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.limen.api.Decimals;
import org.limen.csv.Numerals;

/** The words of a line, and the numbers that they spell. */
final class Words {
    private Words() {}

    static List<String> betweenBlanks(String line) {
        List<String> words = new ArrayList<>(4);
        int start = 0;
        for (int end = 0; end <= line.length(); end++) {
            if (end == line.length() || line.charAt(end) <= ' ' || Character.isSpaceChar(line.charAt(end))) {
                if (end > start) {
                    words.add(line.substring(start, end));
                }
                start = end + 1;
            }
        }
        return words;
    }

    /** A finite number in a word. The exponent D of Fortran is read too, and a comma that can only be decimal. */
    static OptionalDouble number(String word) {
        double value = Decimals.parseShort(word, 0, word.length());
        if (Double.isNaN(value)) {
            String numeral = word.replace('D', 'e').replace('d', 'e');
            if (Numerals.isNumber(numeral) && (numeral.indexOf(',') < 0 || Numerals.hasPlainDecimalComma(numeral))) {
                value = Double.parseDouble(Numerals.standard(numeral));
            }
        }
        return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
    }
}
