package dev.weft.adapters.files;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.inference.Tally;
import dev.weft.adapters.inference.TextTally;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ConsumerSink;
import dev.weft.adapters.wording.Plurals;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Settles the columns of a table of parts. Columns are matched by name. Where the parts' types for one differ, it gets
 * a type that holds both or, failing that, the type that its values would get if they were in one file.
 */
final class PartSurvey {
    private static final int MOST_NOTES = 20;

    private final List<SurveyedFile<?>> parts;
    private final FileOptions options;
    private final Cancellation cancellation;
    private final Map<String, Candidate> candidates = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();

    /** A column, as each of the parts that have it typed it. */
    private static final class Candidate {
        final IdentityHashMap<SurveyedFile<?>, Column> own = new IdentityHashMap<>();
        final Column first;
        final TextTally values = new TextTally();

        /** The text in the parts that typed it by themselves, which shows how the other parts write it too. */
        final TextTally clues = new TextTally();

        boolean hasText;

        Candidate(Column first) {
            this.first = first;
        }

        DataType typeIn(SurveyedFile<?> part) {
            return requireNonNull(own.get(part)).type();
        }

        boolean differs() {
            return own.values().stream()
                    .anyMatch(column -> !InferredType.of(column).equals(InferredType.of(first))
                            || !column.doubt().equals(first.doubt()));
        }

        void addText(Object text) {
            Object spelt = Spelling.read((String) text);
            hasText |= spelt != Spelling.Mark.BLANK && spelt != Spelling.Mark.MISSING;
            values.add((String) text);
        }

        /** A type that is sure to hold all values, without a look at them. */
        Optional<DataType> widened() {
            List<DataType> types = own.values().stream()
                    .filter(column -> !TableColumns.isText(column))
                    .map(Column::type)
                    .toList();
            return hasText || types.isEmpty() || types.contains(DataType.TEXT)
                    ? Optional.empty()
                    : WiderTypes.common(types);
        }
    }

    PartSurvey(List<SurveyedFile<?>> parts, FileOptions options, Cancellation cancellation) {
        this.parts = parts;
        this.options = options;
        this.cancellation = cancellation;
    }

    TableColumns settle() {
        matchNames();
        refuseStrangers();
        describeParts();
        List<Candidate> open =
                candidates.values().stream().filter(Candidate::differs).toList();
        // A part in which a column is empty has it as text, and that says nothing against the other parts' type.
        tally(open, true);

        List<Candidate> undecided =
                open.stream().filter(column -> column.widened().isEmpty()).toList();
        undecided.forEach(this::refuseNested);
        tally(undecided, false);
        List<TableColumns.Settled> columns = new ArrayList<>();
        candidates.values().forEach(column -> columns.add(settle(column)));
        columns.addAll(partitions());
        return new TableColumns(columns, notes);
    }

    /** Case is ignored, but for names that one part has in two cases. */
    private void matchNames() {
        Set<String> exact = new HashSet<>();
        for (SurveyedFile<?> part : parts) {
            Set<String> seen = new HashSet<>();
            part.layout().columns().stream()
                    .map(column -> folded(column.name()))
                    .filter(name -> !seen.add(name))
                    .forEach(exact::add);
        }
        for (SurveyedFile<?> part : parts) {
            for (Column column : part.layout().columns()) {
                String key = exact.contains(folded(column.name())) ? column.name() : folded(column.name());
                candidates
                        .computeIfAbsent(key, unseen -> new Candidate(column))
                        .own
                        .put(part, column);
            }
        }
    }

    private static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    private static Set<String> names(SurveyedFile<?> part) {
        return part.layout().columns().stream()
                .map(column -> folded(column.name()))
                .collect(Collectors.toSet());
    }

    /** A part belongs if it and the usual part share more than half the columns of the narrower one. */
    private void refuseStrangers() {
        SurveyedFile<?> usual = parts.stream()
                .collect(Collectors.groupingBy(PartSurvey::names, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElseThrow()
                .get(0);
        Set<String> expected = names(usual);
        for (SurveyedFile<?> part : parts) {
            Set<String> own = names(part);
            int narrower = Math.min(own.size(), expected.size());
            if (narrower > 0 && 2 * own.stream().filter(expected::contains).count() <= narrower) {
                throw misfit(
                        part,
                        "its columns are " + listed(part) + ", but those of " + usual.member() + " are "
                                + listed(usual));
            }
        }
    }

    private static String listed(SurveyedFile<?> part) {
        return TableFiles.some(
                part.layout().columns().stream().map(Column::name).toList());
    }

    private static WeftException misfit(SurveyedFile<?> part, String difference) {
        return part.file()
                .unreadable("it does not fit the other parts: " + difference
                        + ". Mend it, move it away, or exclude it by its name.");
    }

    private void describeParts() {
        notes.add("Made of " + Plurals.count(parts.size(), "file") + ": " + some(parts) + ".");
        Map<String, List<SurveyedFile<?>>> noted = new LinkedHashMap<>();
        parts.forEach(part -> part.layout()
                .notes()
                .forEach(note ->
                        noted.computeIfAbsent(note, unseen -> new ArrayList<>()).add(part)));
        noted.entrySet().stream()
                .limit(MOST_NOTES)
                .forEach(note -> notes.add(
                        note.getValue().size() == parts.size()
                                ? note.getKey()
                                : some(note.getValue()) + ": " + note.getKey()));
        if (noted.size() > MOST_NOTES) {
            notes.add("There are " + (noted.size() - MOST_NOTES) + " more notes on single parts.");
        }
        for (Candidate column : candidates.values()) {
            List<SurveyedFile<?>> lacking =
                    parts.stream().filter(part -> !column.own.containsKey(part)).toList();
            if (!lacking.isEmpty()) {
                notes.add(column.first.name() + " is NULL for the parts that lack it: " + some(lacking) + ".");
            }
        }
    }

    private static String some(List<SurveyedFile<?>> files) {
        return TableFiles.some(
                files.stream().map(file -> file.member().toString()).toList());
    }

    /** Counts the values of some columns, in the parts that have them as text or in those that do not. */
    private void tally(List<Candidate> columns, boolean ofText) {
        for (SurveyedFile<?> part : parts) {
            List<Column> wanted = new ArrayList<>();
            List<Consumer<Object>> tallies = new ArrayList<>();
            for (Candidate column : columns) {
                Column own = column.own.get(part);
                if (own != null && TableColumns.isText(own) == ofText) {

                    wanted.add(own);
                    tallies.add(ofText ? column::addText : column.values::addExact);
                    if (!ofText && column.hasText && part.member().kind().isText()) {
                        wanted.add(TableColumns.asWritten(own));
                        tallies.add(text -> column.clues.add((String) text));
                    }
                }
            }
            if (!wanted.isEmpty()) {
                part.read(wanted, new ConsumerSink(wanted, tallies, () -> {}), cancellation);
            }
        }
    }

    /** Lists do not mix with plain values. The parts that are fewer are taken to be wrong. */
    private void refuseNested(Candidate column) {
        Map<Boolean, List<SurveyedFile<?>>> nested = parts.stream()
                .filter(column.own::containsKey)
                .collect(Collectors.partitioningBy(part -> WiderTypes.isNested(column.typeIn(part))));
        List<List<SurveyedFile<?>>> sides = nested.values().stream()
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        if (!sides.get(0).isEmpty()) {
            SurveyedFile<?> odd = sides.get(0).get(0);
            SurveyedFile<?> usual = sides.get(1).get(0);
            throw misfit(
                    odd,
                    "its column " + column.first.name() + " is " + column.typeIn(odd) + ", but " + column.typeIn(usual)
                            + " in " + usual.member());
        }
    }

    private TableColumns.Settled settle(Candidate column) {
        Set<String> spellings = column.own.values().stream().map(Column::name).collect(Collectors.toSet());
        String name = column.first.name();
        Optional<Column> widened = column.differs()
                ? column.widened().map(type -> new Column(name, type, column.first.nativeType()))
                : Optional.of(column.first);
        if (widened.isPresent()) {
            return new TableColumns.Settled(widened.get(), spellings, TableColumns.Origin.WIDENED, null);
        }
        TextTally.Reading reading =
                column.values.settle(options.forced(name), column.clues.shown().orElse(options.assumed()), false);
        Column settled = reading.type().column(name, column.first.nativeType());
        List<SurveyedFile<?>> asText = parts.stream()
                .filter(part ->
                        column.own.containsKey(part) && column.typeIn(part).equals(DataType.TEXT))
                .toList();
        if (reading.doubt() != null) {
            settled = settled.undecided(asText.stream()
                    .map(part -> requireNonNull(column.own.get(part)).doubt())
                    .filter(doubt -> !doubt.isEmpty())
                    .findFirst()
                    .orElse(""));
        }
        if (settled.type().equals(DataType.TEXT)) {
            notes.add(name + " is text, because "
                    + (asText.isEmpty()
                            ? "the parts have it in types that do not mix"
                            : "of its values in " + some(asText))
                    + ".");
        }
        return new TableColumns.Settled(settled, spellings, TableColumns.Origin.RETYPED, reading.notation());
    }

    private List<TableColumns.Settled> partitions() {
        Map<String, Tally> tallies = new LinkedHashMap<>();
        for (SurveyedFile<?> part : parts) {
            PartRules.partition(part.member().relative()).forEach((name, value) -> {
                if (!candidates.containsKey(folded(name))
                        && part.member().selection().showsColumn(part.file().table(), "", name)) {
                    tallies.computeIfAbsent(name, unseen -> new Tally()).add(value.orElse(null));
                }
            });
        }
        return tallies.entrySet().stream()
                .map(entry -> {
                    InferredType type = entry.getValue().settle();
                    return new TableColumns.Settled(
                            type.column(entry.getKey(), "folder name"), Set.of(), TableColumns.Origin.PARTITION, null);
                })
                .toList();
    }
}
