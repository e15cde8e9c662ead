-- A value ordered in "C" meets a column that has a collation of its own
SELECT greatest(t, s), least(t, uid) || s, min(t) OVER () = s, t < s FROM pg1.medium

-- An alias beside USING is not a column's name
SELECT a.n AS c0 FROM pg1.tiny a JOIN csv.tiny b USING (k) JOIN (SELECT id AS c0 FROM pg2.tiny) c ON c.c0 = a.id

-- A sub-query's own column comes before one that USING merged
SELECT k, (SELECT max(k) FROM lite.medium) FROM pg1.tiny a JOIN csv.tiny b USING (k)

-- A window is sorted by an expression that can fail
SELECT id, rank() OVER (ORDER BY split_part(uid, '-', 2), n / id) FROM csv.tiny
