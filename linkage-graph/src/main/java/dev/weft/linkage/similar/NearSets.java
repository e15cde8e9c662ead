package dev.weft.linkage.similar;

import dev.weft.linkage.profile.SetSketch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds the sets that may overlap with a given one, in time that does not depend on their number. A set's least hashes
 * are looked up in an inverted index, which finds the sets that contain it. Of the sets that share a common hash, only
 * those nearest in the list count. Runs of hashes are looked up too, as the bands of LSH are: they are rare even where
 * each hash is common, so a near copy is found in any crowd.
 */
final class NearSets {
    private static final int PROBES = 32;
    private static final int BAND = 4;
    private static final int BANDS = 24;
    private static final int POLLS = 8;
    private static final int FILTER_BITS = 1 << 24;

    /** The sets that have one hash or band, ascending. */
    private static final class Posting {
        private int[] sets = new int[2];
        private int size;

        void add(int set) {
            if (size == sets.length) {
                sets = Arrays.copyOf(sets, 2 * size);
            }
            sets[size++] = set;
        }
    }

    private final List<SetSketch> sets;
    private final int wanted;
    private final Map<Long, Posting> postings = new HashMap<>();

    private NearSets(List<SetSketch> sets, Likeness likeness) {
        this.sets = sets;
        this.wanted = 2 * Math.max(likeness.best(), Likeness.USUAL.best());
        BitSet probed = new BitSet();
        for (SetSketch set : sets) {
            for (int at = 0; at < Math.min(PROBES, set.size()); at++) {
                postings.computeIfAbsent(set.hashAt(at), unused -> new Posting());
                probed.set(bit(set.hashAt(at)));
            }
        }
        for (int index = 0; index < sets.size(); index++) {
            SetSketch set = sets.get(index);
            for (int at = 0; at < set.size(); at++) {
                Posting posting = probed.get(bit(set.hashAt(at))) ? postings.get(set.hashAt(at)) : null;
                if (posting != null) {
                    posting.add(index);
                }
            }
            for (int at = 0; at < bands(set); at++) {
                postings.computeIfAbsent(band(set, at), unused -> new Posting()).add(index);
            }
        }
    }

    /**
     * For each set, the places in the list of those that share most with it, the likeliest first.
     *
     * @param sets best in order of size, so that those near each other in the list can be most alike
     */
    static int[][] among(List<SetSketch> sets, Likeness likeness) {
        NearSets neighbours = new NearSets(sets, likeness);
        int[][] near = new int[sets.size()][];
        IntStream.range(0, POLLS).parallel().forEach(first -> {
            Poll poll = neighbours.new Poll();
            for (int at = first; at < near.length; at += POLLS) {
                near[at] = poll.of(at);
            }
        });
        return near;
    }

    /** Counts the votes for one set's neighbours at a time. */
    private final class Poll {
        private final int[] votes = new int[sets.size()];
        private final int[] voted = new int[sets.size()];
        private int found;

        int[] of(int index) {
            SetSketch set = sets.get(index);
            found = 0;
            for (int at = 0; at < Math.min(PROBES, set.size()); at++) {
                vote(set.hashAt(at), index, false);
            }
            for (int at = 0; at < bands(set); at++) {
                vote(band(set, at), index, true);
            }
            // Most votes first, then the nearest in size. The lowest bit says on which side that lies.
            long[] ranked = new long[found];
            for (int at = 0; at < found; at++) {
                int other = voted[at];
                ranked[at] = ((long) -votes[other] << 32) + 2L * Math.abs(other - index) + (other < index ? 1 : 0);
                votes[other] = 0;
            }
            Arrays.sort(ranked);
            int[] best = new int[Math.min(wanted, found)];
            Arrays.setAll(best, at -> index + ((int) ranked[at] >>> 1) * ((ranked[at] & 1) == 1 ? -1 : 1));
            return best;
        }

        private void vote(long key, int index, boolean isBand) {
            Posting posting = postings.get(key);
            if (posting == null) {
                return;
            }
            // A rare band outweighs all that the sets nearby gather from common hashes.
            int weight = isBand && posting.size <= wanted / 2 ? PROBES : 1;
            int own = Arrays.binarySearch(posting.sets, 0, posting.size, index);
            int from = Math.max(0, Math.min(own - wanted / 2, posting.size - wanted * 3 / 2));
            for (int at = from; at < Math.min(posting.size, from + wanted * 3 / 2); at++) {
                int other = posting.sets[at];
                if (other != index) {
                    if (votes[other] == 0) {
                        voted[found++] = other;
                    }
                    votes[other] += weight;
                }
            }
        }
    }

    private static int bit(long hash) {
        return (int) hash & (FILTER_BITS - 1);
    }

    private static int bands(SetSketch set) {
        return Math.min(BANDS, set.size() - BAND + 1);
    }

    private static long band(SetSketch set, int from) {
        long key = 0;
        for (int at = from; at < from + BAND; at++) {
            key = 31 * key + set.hashAt(at);
        }
        return key;
    }
}
