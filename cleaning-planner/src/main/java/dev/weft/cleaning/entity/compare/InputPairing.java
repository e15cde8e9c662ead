package dev.weft.cleaning.entity.compare;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.linkage.profile.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds which columns of two inputs correspond. */
final class InputPairing {
    /** Values that agree count 1. Equal names or semantic types suffice alone, and equal types only tip the scale. */
    private static final double ENOUGH = 0.3;

    private static final double SAME_NAME = 0.4;
    private static final double SAME_TYPE = 0.1;

    /** By how much a further column must raise the agreement to count as a part of the value. */
    private static final double GAIN = 0.05;

    private final List<Corpus.Column> lefts;
    private final List<Corpus.Column> rights;
    private final Anchors anchors;
    private final List<Group> groups = new ArrayList<>();

    /** Places of columns, in ascending order. */
    record Group(List<Integer> left, List<Integer> right) {
        Group(int left, int right) {
            this(List.of(left), List.of(right));
        }

        Group with(Group other) {
            return new Group(both(left, other.left), both(right, other.right));
        }

        boolean touches(Group other) {
            return left.stream().anyMatch(other.left::contains)
                    || right.stream().anyMatch(other.right::contains);
        }

        private static List<Integer> both(List<Integer> some, List<Integer> others) {
            return Stream.concat(some.stream(), others.stream())
                    .distinct()
                    .sorted()
                    .toList();
        }
    }

    private record Proposal(Group group, double score) {}

    private InputPairing(Corpus corpus) {
        lefts = corpus.inputs().get(0).columns();
        rights = corpus.inputs().get(1).columns();
        anchors = new Anchors(corpus);
    }

    /** Those that the user named come first. A column named twice is split over its partners. */
    static List<Group> of(Corpus corpus, List<MatchTerms.Correspondence> given) {
        InputPairing pairing = new InputPairing(corpus);
        given.forEach(pair -> pairing.merge(new Group(pair.left(), pair.right())));
        int fixed = pairing.groups.size();
        pairing.pairOff();
        pairing.joinParts(fixed);
        return pairing.groups;
    }

    private void merge(Group group) {
        List<Group> touched = groups.stream().filter(group::touches).toList();
        groups.removeAll(touched);
        groups.add(touched.stream().reduce(group, Group::with));
    }

    private void pairOff() {
        List<Proposal> proposals = new ArrayList<>();
        for (int left = 0; left < lefts.size(); left++) {
            for (int right = 0; right < rights.size(); right++) {
                Group group = new Group(left, right);
                proposals.add(new Proposal(group, agreement(group) + kinship(lefts.get(left), rights.get(right))));
            }
        }
        proposals.sort(Comparator.comparingDouble(proposal -> -proposal.score()));
        for (Proposal proposal : proposals) {
            if (proposal.score() >= ENOUGH && isFree(proposal.group())) {
                groups.add(proposal.group());
            }
        }
    }

    /** Adds each column that is left over to the group whose agreement it raises most. */
    private void joinParts(int fixed) {
        List<Group> parts = Stream.concat(
                        IntStream.range(0, lefts.size()).mapToObj(left -> new Group(List.of(left), List.of())),
                        IntStream.range(0, rights.size()).mapToObj(right -> new Group(List.of(), List.of(right))))
                .filter(this::isFree)
                .toList();
        for (Group part : parts) {
            groups.stream()
                    .skip(fixed)
                    .map(group -> new Proposal(group, agreement(group.with(part)) - agreement(group)))
                    .filter(proposal -> proposal.score() >= GAIN)
                    .max(Comparator.comparingDouble(Proposal::score))
                    .ifPresent(best -> groups.set(
                            groups.indexOf(best.group()), best.group().with(part)));
        }
    }

    private boolean isFree(Group group) {
        return groups.stream().noneMatch(group::touches);
    }

    private double agreement(Group group) {
        return anchors.agreement(group.left(), group.right());
    }

    private static double kinship(Corpus.Column one, Corpus.Column other) {
        boolean sameMeaning =
                one.semanticType().isPresent() && one.semanticType().equals(other.semanticType());
        boolean sameType = (one.type().isNumber() && other.type().isNumber())
                || (one.type().isTemporal() && other.type().isTemporal());
        return SAME_NAME * Cut.dice(trigrams(one), trigrams(other))
                + (sameMeaning ? ENOUGH : 0)
                + (sameType ? SAME_TYPE : 0);
    }

    private static int[] trigrams(Corpus.Column column) {
        return Cut.TRIGRAMS.terms(String.join(" ", Names.words(column.name())));
    }
}
