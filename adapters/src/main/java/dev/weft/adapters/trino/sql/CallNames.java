package dev.weft.adapters.trino.sql;

/** Says a call that stays local in the user's words. A plan has many under names that no query has. */
final class CallNames {
    private CallNames() {}

    /** The signature is {@code name(type,type)}. */
    static String of(String signature) {
        if (signature.contains("json")) {
            return "form of this JSON operator or function";
        }
        String name = signature.substring(0, signature.indexOf('('));
        return switch (name) {
            case "print_number" -> "to_char of a number";
            case "parse_number" -> "to_number";
            case "parse_time" -> "reading of a date or time by a format";
            case "read_date", "engine_cast" -> "reading of dates and times in all their spellings";
            case "series", "short_series" -> "series of numbers or times";
            case "zone_name" -> "time zone that is not a constant";
            case "interval_of" -> "intervals";
            case "-" -> "interval between two times";
            default -> name;
        };
    }
}
