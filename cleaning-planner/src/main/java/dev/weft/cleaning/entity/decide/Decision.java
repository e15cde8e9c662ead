package dev.weft.cleaning.entity.decide;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.List;

/**
 * Which records stand for one entity.
 *
 * @param pairs every pair of every cluster, left by right for two inputs, except the conflicts. A pair that was answered
 *     yes scores 1, and one that was no candidate scores as the weakest link that made its cluster.
 * @param conflicts the answers of no whose records a chain of yeses connects. They share a cluster, but are no pair.
 */
public record Decision(ScoredPairs pairs, List<Label> conflicts) {}
