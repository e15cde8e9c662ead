package dev.weft.cleaning.learn;

import dev.weft.cleaning.detect.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Revises the scores of one column's cells by all that was learned, one group of rows at a time. */
final class ColumnTeacher {
    /** A lesson that doubts a cell less than this is not worth storing. */
    private static final double LEAST_DOUBT = 0.15;

    /** What the answered groups of another column count for in whom to trust. */
    private static final double OTHER_COLUMN = 0.3;

    /**
     * A cell with what bears on it, or several that nothing tells apart.
     *
     * @param key its row's, or null if it stands for all cells like it that have no finding and no answer
     * @param group its row's value in the rule's determinant, unless that is itself suspect
     * @param source its row's value in the donor column
     * @param answer the user's word on it, if any
     * @param kind of the detectors' strongest finding
     */
    record Cell(
            @Nullable String key,
            long occurrence,
            long rows,
            @Nullable String value,
            @Nullable String group,
            @Nullable String witness,
            @Nullable String source,
            @Nullable Example answer,
            Opinion detected,
            Finding.@Nullable Kind kind) {}

    private final int column;
    private final List<String> names;
    private final Lessons lessons;
    private final Reliability reliability;
    private final Magnitudes magnitudes;
    private final Optional<Donor> donor;
    private final Optional<GroupRule> rule;
    private final Credence trust;

    private ColumnTeacher(
            int column,
            List<String> names,
            Study study,
            Lessons lessons,
            List<Optional<GroupRule>> rules,
            Reliability reliability) {
        this.column = column;
        this.names = names;
        this.lessons = lessons;
        this.reliability = reliability;
        this.magnitudes = new Magnitudes(study.examples(column));
        this.donor = Donor.learn(study, column);
        this.rule = rules.get(column);
        List<Credence.Case> cases = new ArrayList<>();
        rule.ifPresent(own -> rules.stream()
                .flatMap(Optional::stream)
                .filter(other -> other == own || own.sharesWitnessWith(other))
                .forEach(other -> cases.addAll(other.cases(other == own ? 1 : OTHER_COLUMN))));
        this.trust = new Credence(cases);
    }

    /** One for each column. */
    static List<ColumnTeacher> of(List<String> names, Study study, Reliability reliability) {
        List<Lessons.Answered> answered = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            answered.add(new Lessons.Answered(study.examples(column), study.vocabulary(column)));
        }
        List<Lessons> lessons = Lessons.of(answered);
        List<Optional<GroupRule>> rules = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            rules.add(GroupRule.learn(study, lessons.get(column), column));
        }
        List<ColumnTeacher> teachers = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            teachers.add(new ColumnTeacher(column, names, study, lessons.get(column), rules, reliability));
        }
        return teachers;
    }

    /** Whether it can doubt a cell that no detector does. */
    boolean findsMore() {
        return !lessons.isEmpty();
    }

    Optional<Integer> determinant() {
        return rule.map(GroupRule::determinant);
    }

    Optional<Integer> witness() {
        return rule.map(GroupRule::witness).filter(witness -> witness != GroupRule.NO_WITNESS);
    }

    Optional<Integer> donor() {
        return donor.map(Donor::column);
    }

    /** An opinion of each of some cells that have the same group. */
    List<Opinion> judge(List<Cell> cells) {
        String group = cells.get(0).group();
        if (rule.isEmpty()
                || group == null
                || (cells.size() == 1 && cells.get(0).rows() == 1)) {
            return cells.stream().map(cell -> detected(cell).or(learned(cell))).toList();
        }
        GroupValues groupValues = new GroupValues(lessons);
        for (Cell cell : cells) {
            Example answer = cell.answer();
            groupValues.add(answer == null ? cell.value() : answer.was(), cell.witness(), cell.rows());
        }
        String rows = "rows with " + names.get(rule.get().determinant()) + " '" + group + "'";
        Consensus consensus =
                new Consensus(rule.get(), trust, groupValues, rule.get().answer(group), rows);
        return cells.stream().map(cell -> inGroup(cell, consensus)).toList();
    }

    private Opinion inGroup(Cell cell, Consensus consensus) {
        Opinion detected = detected(cell);
        Opinion ofGroup = consensus.judge(cell.value());
        Finding.Kind kind = cell.kind();
        if (kind != null && kind.basis() == Finding.Basis.ROWS && kind != Finding.Kind.WRONG_GROUP) {
            detected = consensus.overrule(detected, cell.value());
        }
        return consensus.weigh(detected.or(learned(cell))).or(worthStoring(ofGroup));
    }

    private Opinion detected(Cell cell) {
        Finding.Kind kind = cell.kind();
        if (kind == null) {
            return Opinion.NONE;
        }
        Opinion revised = reliability.revise(column, kind, cell.detected());
        if (kind == Finding.Kind.OUTLIER && cell.value() != null) {
            revised = revised.or(magnitudes.mend(cell.value(), revised));
        }
        boolean restsOnValue = kind.basis() == Finding.Basis.COLUMN || kind == Finding.Kind.DANGLING;
        return restsOnValue ? revised.times(lessons.doubtLeft(cell.value())) : revised;
    }

    private Opinion learned(Cell cell) {
        Opinion moved = donor.map(it -> it.judge(cell.value(), cell.source(), names.get(it.column())))
                .orElse(Opinion.NONE);
        return worthStoring(lessons.judge(cell.value()).or(moved));
    }

    private static Opinion worthStoring(Opinion opinion) {
        return opinion.error() < LEAST_DOUBT ? Opinion.NONE : opinion;
    }
}
