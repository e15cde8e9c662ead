package dev.weft.cleaning.answer;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.RowUpdate;
import dev.weft.adapters.write.WriteReport;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One table's corrections as updates of its rows, and what its answers become once some of those are made. */
public final class Rewriting {
    private final StoredRows table;
    private final TableSchema schema;
    private final TableSchema corrected;
    private final List<AnsweredRow> rows = new ArrayList<>();

    /** {@code update} has no cells if all answers are confirmations. */
    private record AnsweredRow(StoredRow stored, Set<SavedAnswer> answers, TypedRow mended, RowUpdate update) {
        boolean isCorrected() {
            return !update.cells().isEmpty();
        }
    }

    /** Takes the table as it is stored, and the answers that gave these corrections. */
    public Rewriting(
            PlanRunner runner,
            StoredRows table,
            TableSchema schema,
            List<SavedAnswer> answers,
            Corrections corrections) {
        this.table = table;
        this.schema = schema;
        this.corrected = corrections.schema();
        Map<String, List<CellAnswer>> applied =
                corrections.applied().stream().collect(Collectors.groupingBy(CellAnswer::row));
        SetMultimap<String, SavedAnswer> byRow = byRow(answers, corrections);
        List<String> names = List.copyOf(byRow.keySet());
        List<StoredRow> stored = names.stream()
                .map(name -> requireNonNull(corrections.rows().get(name)))
                .toList();
        List<List<@Nullable String>> mendedTexts = new ArrayList<>();
        for (int at = 0; at < names.size(); at++) {
            List<@Nullable String> texts = new ArrayList<>(stored.get(at).texts());
            applied.getOrDefault(names.get(at), List.of())
                    .forEach(cell -> texts.set(schema.columnNames().indexOf(cell.column()), cell.value()));
            mendedTexts.add(texts);
        }
        List<TypedRow> before = TypedRow.of(
                runner, schema, stored.stream().map(StoredRow::texts).toList());
        List<TypedRow> after = TypedRow.of(runner, corrected, mendedTexts);
        for (int at = 0; at < names.size(); at++) {
            List<CellAnswer> cells = applied.getOrDefault(names.get(at), List.of());
            RowUpdate update = update(stored.get(at), before.get(at), after.get(at), cells);
            rows.add(new AnsweredRow(stored.get(at), byRow.get(names.get(at)), after.get(at), update));
        }
    }

    /** The answers that hold, by the name that the corrections know their row by. */
    private SetMultimap<String, SavedAnswer> byRow(List<SavedAnswer> answers, Corrections corrections) {
        Map<SavedAnswer, StoredRow> holding = Corrections.located(table, schema, answers);
        Set<CellAnswer> stale = corrections.heldBack().stream()
                .map(Corrections.HeldBack::answer)
                .collect(Collectors.toSet());
        SetMultimap<String, SavedAnswer> byRow = LinkedHashMultimap.create();
        for (SavedAnswer answer : answers) {
            Optional.ofNullable(holding.get(answer))
                    .flatMap(row -> row.name(corrections.key()))
                    .filter(name -> corrections.rows().containsKey(name)
                            && !stale.contains(
                                    answer.spelt(schema.columnNames()).cell()))
                    .ifPresent(name -> byRow.put(name, answer));
        }
        return byRow;
    }

    private RowUpdate update(StoredRow stored, TypedRow before, TypedRow after, List<CellAnswer> cells) {
        return new RowUpdate(
                schema,
                schema.primaryKey().isEmpty()
                        ? before.cells()
                        : schema.primaryKey().stream().map(before::cell).toList(),
                RowKey.FINGERPRINT.occurrence(stored.fingerprint()),
                cells.stream()
                        .map(cell -> new CellUpdate(
                                schema.name(), cell.row(), before.cell(cell.column()), after.cell(cell.column())))
                        .toList());
    }

    public List<RowUpdate> updates() {
        return correctedRows().stream().map(AnsweredRow::update).toList();
    }

    /** The columns as they are expected to be once all is written. */
    public TableSchema corrected() {
        return corrected;
    }

    /**
     * Skips the updates whose row a store cannot tell from another, before or after. An answer that took another row
     * for its own would change that row too.
     */
    public void skipAmbiguous(WriteReport report) {
        Set<RowKey> keys = correctedRows().stream()
                .flatMap(row -> row.answers().stream().map(SavedAnswer::key))
                .collect(Collectors.toSet());
        for (RowKey key : keys) {
            List<AnsweredRow> named = correctedRows().stream()
                    .filter(row -> row.answers().stream()
                            .anyMatch(answer -> answer.key().equals(key)))
                    .toList();
            if (key.isFingerprint() || !schema.columnNames().containsAll(key.columns())) {
                skipTwins(named, report);
            } else {
                skipTakenKeys(key, named, report);
            }
        }
    }

    private void skipTwins(List<AnsweredRow> named, WriteReport report) {
        Set<String> names =
                named.stream().map(row -> row.stored().fingerprint()).collect(Collectors.toSet());
        List<CellAnswer> cells = named.stream()
                .map(row -> row.update().cells().get(0))
                .map(it -> new CellAnswer(
                        it.row(), it.column(), it.from().text(), it.to().text()))
                .toList();
        Multiset<String> hashes = HashMultiset.create();
        table.named(RowKey.FINGERPRINT, names, RowChoice.holding(RowKey.FINGERPRINT, cells))
                .keySet()
                .forEach(name -> hashes.add(RowKey.FINGERPRINT.withoutOccurrence(name)));
        Set<List<?>> present = new HashSet<>();
        named.forEach(row -> present.add(plain(row.stored())));
        for (AnsweredRow row : named) {
            int twins = hashes.count(
                    RowKey.FINGERPRINT.withoutOccurrence(row.stored().fingerprint()));
            if (twins > 1) {
                report.skipFor(row.update(), twins);
            } else if (present.contains(plain(row.mended().stored(1)))) {
                report.skip(row.update(), "it would be just as another corrected row is now");
            }
        }
    }

    private void skipTakenKeys(RowKey key, List<AnsweredRow> named, WriteReport report) {
        Map<RowUpdate, String> moving = new LinkedHashMap<>();
        for (AnsweredRow row : named) {
            if (row.update().cells().stream().anyMatch(cell -> key.columns().contains(cell.column()))) {
                row.mended()
                        .stored(1)
                        .name(key)
                        .ifPresentOrElse(
                                name -> moving.put(row.update(), name),
                                () -> report.skip(row.update(), "its row would have no key"));
            }
        }
        if (moving.isEmpty()) {
            return;
        }
        Multiset<String> wanted = HashMultiset.create(moving.values());
        Set<String> taken = table.named(key, wanted.elementSet(), RowChoice.named(key, wanted.elementSet()))
                .keySet();
        moving.forEach((update, name) -> {
            if (taken.contains(name) || wanted.count(name) > 1) {
                report.skip(update, "another row has or would get the key " + name);
            }
        });
    }

    /**
     * The answers that read otherwise once some updates are made, each with what it becomes. A column that changes its
     * type changes the fingerprints of rows that were not written, too.
     *
     * @param then the table's columns by then
     */
    public Map<SavedAnswer, SavedAnswer> successors(PlanRunner runner, TableSchema then, Predicate<RowUpdate> isMade) {
        Predicate<AnsweredRow> written = row -> row.isCorrected() && isMade.test(row.update());
        if (rows.stream().noneMatch(written)) {
            return Map.of();
        }
        List<TypedRow> typed = TypedRow.of(
                runner,
                then.columnNames().equals(schema.columnNames()) ? then : corrected,
                rows.stream()
                        .map(row -> (written.test(row) ? row.mended().stored(1) : row.stored()).texts())
                        .toList());
        Map<SavedAnswer, SavedAnswer> successors = new LinkedHashMap<>();
        Map<String, Integer> occurrences = new HashMap<>();
        for (int at = 0; at < rows.size(); at++) {
            AnsweredRow row = rows.get(at);
            boolean isWritten = written.test(row);
            TypedRow now = typed.get(at);
            StoredRow stored = now.stored(
                    isWritten
                            ? occurrences.merge(now.hash(), 1, Integer::sum)
                            : row.update().occurrence());
            for (SavedAnswer answer : row.answers()) {
                successor(answer.spelt(schema.columnNames()), row.stored(), stored, isWritten)
                        .filter(next -> !next.equals(answer))
                        .ifPresent(next -> successors.put(answer, next));
            }
        }
        return successors;
    }

    private static Optional<SavedAnswer> successor(
            SavedAnswer answer, StoredRow before, StoredRow now, boolean isWritten) {
        CellAnswer cell = answer.cell();
        String text = now.text(cell.column());
        boolean confirms = isWritten
                || CellValues.same(
                        before.text(cell.column()),
                        cell.value(),
                        before.schema().column(cell.column()).orElseThrow());
        return now.name(answer.key())
                .map(name -> new SavedAnswer(
                        answer.table(),
                        answer.key(),
                        answer.witness().following(before, now),
                        new CellAnswer(name, cell.column(), text, confirms ? text : cell.value())));
    }

    private List<AnsweredRow> correctedRows() {
        return rows.stream().filter(AnsweredRow::isCorrected).toList();
    }

    private static List<?> plain(StoredRow row) {
        return row.schema().columnNames().stream()
                .map(column -> Optional.ofNullable(row.plain(column)))
                .toList();
    }
}
