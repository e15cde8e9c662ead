package dev.weft.mediator.suggest;

import static dev.weft.mediator.catalog.SqlNames.identifier;
import static dev.weft.mediator.suggest.ProposedRule.percent;
import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.sql.Dialect;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.Share;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.suggest.ProposedRule.Kind;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds what nearly all rows of a table have in common, and says it as constraints. */
final class Proposals {
    /** Fewer values show no habit. */
    static final int FEWEST_VALUES = 20;

    static final double NEARLY_ALL = 0.95;

    private static final int MOST_CATEGORIES = 12;
    private static final double LEAST_LISTED = 0.9;
    private static final int LONGEST_CATEGORY = 40;
    private static final int ROWS_PER_CATEGORY = 10;
    private static final Set<String> FREE_FORMS = Set.of("email", "url", "free-text");
    private static final Set<String> NAMING_TYPES = Set.of("email", "uuid", "isbn");

    private final TableEvidence table;

    private Proposals(TableEvidence table) {
        this.table = table;
    }

    /** In the order of their kinds. */
    static List<ProposedRule> of(TableEvidence table) {
        Proposals proposals = new Proposals(table);
        List<ProposedRule> all = new ArrayList<>(DependencyProposals.of(table));
        table.foreignKeys().forEach(link -> proposals.foreignKey(link).ifPresent(all::add));
        for (ColumnProfile column : table.profile().columns()) {
            if (column.values() >= FEWEST_VALUES) {
                Stream.of(type(column), proposals.notNull(column))
                        .flatMap(Optional::stream)
                        .forEach(all::add);
                if (table.foreignKeys().stream()
                        .noneMatch(link -> link.fromColumns().contains(column.name()))) {
                    proposals.unique(column).ifPresent(all::add);
                    proposals
                            .categories(column)
                            .or(() -> pattern(column))
                            .or(() -> proposals.range(column))
                            .ifPresent(all::add);
                }
            }
        }
        return all.stream()
                .distinct()
                .sorted(Comparator.comparing(ProposedRule::kind))
                .toList();
    }

    /** A store that declares a key and has no dangling row enforces it already. */
    private Optional<ProposedRule> foreignKey(Link link) {
        if (link.declared() && link.overlap().danglingRows() == 0) {
            return Optional.empty();
        }
        List<String> own = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (int at = 0; at < link.fromColumns().size(); at++) {
            Optional<ColumnProfile> from =
                    table.profile().column(link.fromColumns().get(at));
            Optional<Column> to = table.runner()
                    .schema(link.toTable())
                    .column(link.toColumns().get(at));
            if (from.isEmpty() || to.isEmpty()) {
                return Optional.empty();
            }
            DataType left = from.get().valueType();
            DataType right = to.get().valueType();
            boolean asText = left.equals(DataType.TEXT) != right.equals(DataType.TEXT);
            own.add(operand(from.get().name(), asText && !left.equals(DataType.TEXT)));
            others.add(operand(to.get().name(), asText && !right.equals(DataType.TEXT)));
        }
        return Optional.of(new ProposedRule(
                Kind.FOREIGN_KEY,
                link.fromColumns(),
                "CHECK (" + (own.size() == 1 ? own.get(0) : "(" + String.join(", ", own) + ")") + " IN (SELECT "
                        + String.join(", ", others) + " FROM " + SqlNames.table(link.toTable()) + "))",
                "It refers to " + link.toTable() + " (" + String.join(", ", link.toColumns()) + ")."));
    }

    private static String operand(String column, boolean asText) {
        return asText ? "CAST(" + identifier(column) + " AS text)" : identifier(column);
    }

    private static Optional<ProposedRule> type(ColumnProfile column) {
        String name = identifier(column.name());
        return Optional.ofNullable(column.mostly())
                .map(type -> check(
                        Kind.TYPE,
                        column,
                        name + " IS NULL OR TRY_CAST(" + name + " AS " + type + ") IS NOT NULL",
                        "Nearly all values are " + (type.isNumber() ? "numbers" : "dates")
                                + ", and the others stop a query that computes with them."));
    }

    /** A column that is always filled is worth a rule only if it is the key. */
    private Optional<ProposedRule> notNull(ColumnProfile column) {
        double filled = (double) column.values() / table.profile().rows();
        boolean isKey = table.profile().primaryKey().isEmpty()
                && column.isUnique()
                && table.profile().columns().stream()
                        .filter(each -> each.role() == Role.IDENTIFIER)
                        .limit(1)
                        .anyMatch(column::equals);
        return Optional.of(check(
                        Kind.NOT_NULL,
                        column,
                        identifier(column.name()) + " IS NOT NULL",
                        percent(filled) + " of rows have a value."))
                .filter(any -> isKey || (filled < 1 && filled >= 0.98));
    }

    private Optional<ProposedRule> unique(ColumnProfile column) {
        double share = (double) column.distinct() / column.values();
        return Optional.of(new ProposedRule(
                        Kind.UNIQUE,
                        List.of(column.name()),
                        "UNIQUE (" + identifier(column.name()) + ")",
                        "It names a row, and has " + percent(share) + " as many values as filled rows."))
                .filter(any -> (column.role() == Role.IDENTIFIER || NAMING_TYPES.contains(column.semanticType()))
                        && share >= 0.98
                        && !table.profile().primaryKey().equals(List.of(column.name())));
    }

    /** A rare value is listed too, unless all its cells are suspect. */
    private Optional<ProposedRule> categories(ColumnProfile column) {
        // Numbers and dates whose spelling is in doubt are no categories.
        if (column.role() != Role.CATEGORY
                || !table.runner()
                        .schema(table.profile().name())
                        .column(column.name())
                        .orElseThrow()
                        .doubt()
                        .isEmpty()
                || !column.valueType().equals(DataType.TEXT)) {
            return Optional.empty();
        }
        Map<String, Long> trusted = trusted(column);
        long listed = trusted.values().stream().mapToLong(Long::longValue).sum();
        if (trusted.size() < 2
                || listed < LEAST_LISTED * column.values()
                || trusted.size() > MOST_CATEGORIES
                || column.values() < (long) ROWS_PER_CATEGORY * trusted.size()
                || !trusted.keySet().stream()
                        .allMatch(value -> value.length() <= LONGEST_CATEGORY && isPrintable(value))) {
            return Optional.empty();
        }
        String list = trusted.keySet().stream().sorted().map(Dialect::quoteText).collect(joining(", "));
        return Optional.of(check(
                Kind.CATEGORIES,
                column,
                identifier(column.name()) + " IN (" + list + ")",
                "All values but suspect ones are among these " + trusted.size() + "."));
    }

    /** The values of which some cell is not suspect. */
    private Map<String, Long> trusted(ColumnProfile column) {
        Map<String, Long> counts = table.counts(column.name());
        table.suspects(column.name())
                .values()
                .forEach(cell -> counts.computeIfPresent(cell.value(), (value, rows) -> rows == 1 ? null : rows - 1));
        return counts;
    }

    /** Codes have digits. Where the number of digits varies, as in running numbers, any number passes. */
    private static Optional<ProposedRule> pattern(ColumnProfile column) {
        List<Share> shapes = column.distribution().patterns();
        if (!column.valueType().equals(DataType.TEXT)
                || shapes.isEmpty()
                || FREE_FORMS.contains(column.semanticType())) {
            return Optional.empty();
        }
        String commonest = shapes.get(0).text();
        if (!commonest.contains("9") || commonest.contains("…") || !isPrintable(commonest)) {
            return Optional.empty();
        }
        boolean isFixed = shapes.get(0).share() >= NEARLY_ALL;
        String expression = expression(commonest, isFixed);
        double share = shapes.stream()
                .filter(shape -> expression(shape.text(), isFixed).equals(expression))
                .mapToDouble(Share::share)
                .sum();
        return Optional.of(check(
                        Kind.PATTERN,
                        column,
                        identifier(column.name()) + " ~ " + Dialect.quoteText(expression),
                        "Nearly all values have the shape " + commonest
                                + (isFixed ? "." : ", with more or fewer digits.")))
                .filter(any -> share >= NEARLY_ALL);
    }

    private static String expression(String shape, boolean isFixed) {
        StringBuilder expression = new StringBuilder("^");
        for (String run : shape.split("(?<!9)|(?!9)", -1)) {
            expression.append(
                    switch (run) {
                        case "A", "a" -> "[[:alpha:]]+";
                        default ->
                            run.startsWith("9")
                                    ? "[0-9]" + (!isFixed ? "+" : run.length() == 1 ? "" : "{" + run.length() + "}")
                                    : run.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
                    });
        }
        return expression.append('$').toString().replaceAll("(\\Q[[:alpha:]]+\\E)+", "$1");
    }

    /** The bounds are round numbers beyond all trusted values, and a side is bounded only if a suspect lies past it. */
    private Optional<ProposedRule> range(ColumnProfile column) {
        if (column.role() != Role.NUMBER
                || !column.type().isNumber()
                || table.suspects(column.name()).isEmpty()) {
            return Optional.empty();
        }
        DoubleSummaryStatistics trusted = numbers(trusted(column).keySet().stream());
        DoubleSummaryStatistics suspect = numbers(table.suspects(column.name()).values().stream()
                .map(TableEvidence.Suspect::value)
                .filter(Objects::nonNull));
        if (trusted.getCount() == 0) {
            return Optional.empty();
        }
        BigDecimal low = roundAbove(-trusted.getMin()).negate();
        BigDecimal high = roundAbove(trusted.getMax());
        List<String> bounds = new ArrayList<>();
        if (suspect.getMin() < low.doubleValue()) {
            bounds.add(identifier(column.name()) + " >= " + low.toPlainString());
        }
        if (suspect.getMax() > high.doubleValue()) {
            bounds.add(identifier(column.name()) + " <= " + high.toPlainString());
        }
        return Optional.of(check(Kind.RANGE, column, String.join(" AND ", bounds), "Only suspect values lie outside."))
                .filter(any -> !bounds.isEmpty());
    }

    private static DoubleSummaryStatistics numbers(Stream<String> texts) {
        return texts.mapToDouble(Double::parseDouble).filter(Double::isFinite).summaryStatistics();
    }

    /** Zero for what is not above it, and else twice the value, rounded up to one digit. */
    private static BigDecimal roundAbove(double value) {
        return value <= 0
                ? BigDecimal.ZERO
                : BigDecimal.valueOf(value).multiply(BigDecimal.valueOf(2)).round(new MathContext(1, RoundingMode.UP));
    }

    private static ProposedRule check(Kind kind, ColumnProfile column, String condition, String why) {
        return new ProposedRule(kind, List.of(column.name()), "CHECK (" + condition + ")", why);
    }

    /** A statement is copied from a terminal, which would show any other text changed. */
    private static boolean isPrintable(String text) {
        return text.codePoints().noneMatch(Character::isISOControl);
    }
}
