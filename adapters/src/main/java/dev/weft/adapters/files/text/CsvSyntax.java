package dev.weft.adapters.files.text;

/**
 * How text is cut into fields. Each of the three characters is "" where the file has none.
 *
 * @param escape makes the next quote, delimiter or escape a plain character. A doubled quote is always one quote.
 * @param trim whether the spaces around a field are padding
 */
record CsvSyntax(String delimiter, String quote, String escape, boolean trim) {
    CsvSyntax withQuote(String other) {
        return new CsvSyntax(delimiter, other, escape, trim);
    }

    CsvSyntax withEscape(String other) {
        return new CsvSyntax(delimiter, quote, other, trim);
    }

    CsvSyntax withTrim(boolean other) {
        return new CsvSyntax(delimiter, quote, escape, other);
    }

    /** In plain words. */
    String describe() {
        String parted = switch (delimiter) {
            case "" -> "one field a line";
            case "," -> "commas between fields";
            case ";" -> "semicolons between fields";
            case "\t" -> "tabs between fields";
            case "|" -> "pipes between fields";
            default -> "'" + delimiter + "' between fields";
        };
        return parted
                + (quote.equals("\"") ? "" : quote.isEmpty() ? ", no quoting" : ", " + quote + " as the quote")
                + (escape.isEmpty() ? "" : ", " + escape + " as the escape")
                + (trim ? ", and the spaces around fields trimmed" : "");
    }
}
