package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.text;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.rounded;
import static dev.weft.cleaning.detect.ScoreFields.COLUMN;
import static dev.weft.cleaning.detect.ScoreFields.CONFIDENCE;
import static dev.weft.cleaning.detect.ScoreFields.ERROR;
import static dev.weft.cleaning.detect.ScoreFields.KEY;
import static dev.weft.cleaning.detect.ScoreFields.OCCURRENCE;
import static dev.weft.cleaning.detect.ScoreFields.SUGGESTION;
import static dev.weft.cleaning.detect.ScoreFields.VALUE;
import static dev.weft.cleaning.detect.ScoreFields.WHY;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.detect.ScoreFields;
import dev.weft.cleaning.score.CellScores;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Spells out {@link Mentions}, with what is stored of their cells. */
final class SourceCells {
    private static final List<String> NAME = List.of(Impacts.TABLE, Impacts.ROW, COLUMN);
    private static final String USUAL = "usual";
    private static final String ANSWERED = "answered";

    /** The value that a cell held when it was scored. */
    private static final Field SCORED = new Field("scored", DataType.TEXT);

    /** The fields of a score that say more than which cell it is of. */
    private static final List<Field> FINDING = ScoreFields.STORED.stream()
            .filter(field -> !Set.of(KEY, OCCURRENCE, COLUMN, VALUE).contains(field.name()))
            .toList();

    private final Scans scans;

    SourceCells(Scans scans) {
        this.scans = scans;
    }

    /** The cells that nobody has answered, as {@link Impacts} gives them, from rows of a mention and some figures. */
    RelNode unanswered(RelNode mentioned) {
        RelBuilder b = described(mentioned);
        b.filter(b.isNull(b.field(ANSWERED)));
        if (scans.hasRepairs()) {
            askBeneathRepairs(b);
        }
        if (scans.hasRules()) {
            askAboutStoredValues(b);
        }
        List<RexNode> columns = new ArrayList<>(b.fields().subList(0, NAME.size() + Traced.width(mentioned)));
        // A cell that no detector doubts can lose rows only by dangling in the query's own join.
        RexNode dangles = call("and", b.isNull(b.field(ERROR)), call(">", b.field(Impacts.ROWS_LOST), Lookup.ZERO));
        columns.add(b.alias(call("or", b.isNotNull(b.field(ERROR)), dangles), Impacts.DOUBTED));
        for (Field field : FINDING) {
            RexNode stored = b.field(field.name());
            RexNode value = switch (field.name()) {
                case ERROR ->
                    call("case", dangles, Lookup.HALF, call("coalesce", stored, call("-", Lookup.ONE, b.field(USUAL))));
                case WHY ->
                    call(
                            "case",
                            dangles,
                            text("finds no partner in the query's join, unlike most of its column"),
                            stored);
                default -> stored;
            };
            columns.add(b.alias(value, field.name()));
        }
        return b.project(columns).build();
    }

    /** A cell that {@code WITH CLEANING} changed is asked about as it was, and is as doubtful as its repair. */
    private void askBeneathRepairs(RelBuilder b) {
        List<String> names = b.peek().getRowType().getFieldNames();
        RexNode was = b.field(SCORED.name());
        RexNode repaired =
                call("and", b.isNotNull(b.field(ERROR)), b.not(call("is not distinct from", was, b.field(VALUE))));
        RexNode doubt = call("coalesce", call("-", Lookup.ONE, b.field(CONFIDENCE)), b.field(ERROR));
        RexNode why = call(
                "concat",
                b.field(WHY),
                text("; the query already uses the suggestion, so the chance given is the suggestion's"));
        replace(b, names, repaired, Map.of(VALUE, was, ERROR, doubt, WHY, why));
    }

    /** An answer lies beneath the rules. So a repaired cell is asked about as it is stored, with the repair as suggestion. */
    private void askAboutStoredValues(RelBuilder b) {
        List<String> names = b.peek().getRowType().getFieldNames();
        lookUp(
                b,
                List.of(new Field("was", DataType.TEXT), new Field(OCCURRENCE, DataType.BIGINT)),
                scores -> scores.repairedByRules(
                        scans.runner(), mentioned(scores.summary().table())));
        RexNode repaired = b.isNotNull(b.field(names.size() + 1));
        RexNode confidence = call("-", Lookup.ONE, b.field(ERROR));
        replace(
                b,
                names,
                repaired,
                Map.of(VALUE, b.field(names.size()), SUGGESTION, b.field(VALUE), CONFIDENCE, confidence));
    }

    /** Keeps the named fields, some of them with other values in the rows that meet a condition. */
    private static void replace(RelBuilder b, List<String> names, RexNode condition, Map<String, RexNode> values) {
        List<RexNode> fields = new ArrayList<>(b.fields().subList(0, names.size()));
        values.forEach((name, value) -> fields.set(names.indexOf(name), call("case", condition, value, b.field(name))));
        b.project(fields, names, true);
    }

    /** The cells with their scores and parts, the most doubtful first, from rows of a mention. */
    RelNode explained(RelNode mentioned) {
        RelBuilder parts = Plans.on(mentioned);
        parts.project(Mentions.withoutPart(parts.field(0)), parts.field(0));
        parts.aggregate(parts.groupKey(0), parts.min("first", parts.field(1)));
        RelBuilder b = described(parts.build());
        List<RelNode> entries = scans.mentions().columns().stream()
                .filter(scans::hasEntries)
                .map(column -> {
                    RelBuilder one = Plans.on(scans.entries(column));
                    return one.project(
                                    text(column.table().toString()),
                                    one.field(0),
                                    text(column.column()),
                                    one.field(1),
                                    one.field(2))
                            .build();
                })
                .toList();
        RexNode score = b.field(USUAL);
        if (!entries.isEmpty()) {
            RexNode keyless = scans.mentions()
                    .ofColumn(
                            b.field("first"),
                            it -> Literals.of(scans.scores(it.table()).key().isFingerprint(), DataType.BOOLEAN));
            RexNode key =
                    call("case", keyless, call("split_part", b.field(1), text("#"), Literals.integer(1)), b.field(1));
            b.pushAll(entries).union(true, entries.size());
            b.join(
                    JoinRelType.LEFT,
                    same(b, 0),
                    call("=", key, b.field(2, 1, 1)),
                    same(b, 2),
                    call("is not distinct from", b.field(2, 0, 3), b.field(2, 1, 3)));
            score = call("coalesce", call("-", Lookup.ONE, b.field(b.fields().size() - 1)), score);
        }
        RexNode why = call("case", b.isNull(b.field(ANSWERED)), b.field(WHY), text("a user has answered this cell"));
        b.project(
                List.of(
                        b.field(0),
                        b.field(1),
                        b.field(2),
                        b.field(3),
                        rounded(score),
                        Mentions.partName(b.field("first")),
                        why,
                        b.field(SUGGESTION),
                        b.field("first")),
                List.of(Impacts.TABLE, Impacts.ROW, COLUMN, VALUE, "cleanliness", "part", WHY, SUGGESTION, "first"),
                true);
        // A mention sorts by part, column, and then key, with shorter keys first.
        b.sort(b.field("cleanliness"), b.field("first"));
        return b.project(b.fields().subList(0, b.fields().size() - 1)).build();
    }

    /** Table, row, column and value, the other columns of the rows, and after them what is stored. */
    private RelBuilder described(RelNode mentioned) {
        RelBuilder b = Plans.on(mentioned);
        RexNode mention = b.field(0);
        Mentions mentions = scans.mentions();
        List<RexNode> columns = new ArrayList<>(List.of(
                b.alias(mentions.ofColumn(mention, it -> text(it.table().toString())), Impacts.TABLE),
                b.alias(Mentions.key(mention), Impacts.ROW),
                b.alias(mentions.ofColumn(mention, it -> text(it.column())), COLUMN),
                b.alias(Mentions.value(mention), VALUE)));
        columns.addAll(b.fields().subList(1, b.fields().size()));
        RexNode usual = mentions.ofColumn(mention, it -> Literals.of(scans.usual(it), DataType.DOUBLE));
        columns.add(b.alias(real(usual), USUAL));
        b.project(columns);
        lookUp(b, Stream.concat(FINDING.stream(), Stream.of(SCORED)).toList(), this::doubted);
        lookUp(b, List.of(new Field(ANSWERED, DataType.TEXT)), scores -> {
            RelBuilder answered = Plans.on(scores.answered(scans.runner()));
            return answered.projectPlus(answered.alias(answered.field(COLUMN), ANSWERED))
                    .build();
        });
        return b;
    }

    private RelNode doubted(CellScores scores) {
        RelBuilder b = scores.cells(scans.runner(), mentioned(scores.summary().table()));
        return b.projectPlus(b.alias(b.field(VALUE), SCORED.name())).build();
    }

    private List<String> mentioned(TableName table) {
        return scans.mentions().columns().stream()
                .filter(column -> column.table().equals(table))
                .map(ColumnName::column)
                .toList();
    }

    /** Appends some fields of what each table stores by key, occurrence and column. */
    private void lookUp(RelBuilder b, List<Field> wanted, Function<CellScores, RelNode> stored) {
        List<CellScores> tables = scans.mentions().columns().stream()
                .map(ColumnName::table)
                .distinct()
                .map(scans::scores)
                .toList();
        if (tables.isEmpty()) {
            b.projectPlus(wanted.stream()
                    .map(field -> b.alias(Literals.of(null, field.type()), field.name()))
                    .toList());
            return;
        }
        for (CellScores table : tables) {
            b.push(stored.apply(table));
            List<RexNode> columns = new ArrayList<>(
                    List.of(text(table.summary().table().toString()), table.rowName(b), b.field(COLUMN)));
            wanted.forEach(field -> columns.add(b.field(field.name())));
            b.project(columns);
        }
        b.union(true, tables.size()).join(JoinRelType.LEFT, same(b, 0), same(b, 1), same(b, 2));
        List<RexNode> kept = new ArrayList<>(b.fields());
        int found = kept.size() - wanted.size();
        kept.subList(found - NAME.size(), found).clear();
        b.project(kept);
    }

    private static RexNode same(RelBuilder b, int column) {
        return call("=", b.field(2, 0, column), b.field(2, 1, column));
    }
}
