-- A value ordered in "C" meets a column that has a collation of its own
SELECT greatest(t, s), least(t, uid) || s, min(t) OVER () = s, t < s FROM pg1.medium

-- An alias beside USING is not a column's name
SELECT a.n AS c0 FROM pg1.tiny a JOIN csv.tiny b USING (k) JOIN (SELECT id AS c0 FROM pg2.tiny) c ON c.c0 = a.id

-- A sub-query's own column comes before one that USING merged
SELECT k, (SELECT max(k) FROM lite.medium) FROM pg1.tiny a JOIN csv.tiny b USING (k)

-- A window is sorted by an expression that can fail
SELECT id, rank() OVER (ORDER BY split_part(uid, '-', 2), n / id) FROM csv.tiny

-- The engine's SQL for a function repeats a sub-query, whose table would be streamed
SELECT e FROM pg1.tiny t, unnest(array_append(t.tags, (SELECT max(n) FROM csv.large))) e

-- Join keys make a long statement for SQLite
SELECT a.id, b.id FROM csv.quotes a LEFT JOIN lite.notes b ON a.body = b.body WHERE a.id <> 2

-- Two shared fragments of different shapes both get no keys
SELECT a.s, b.s, c.d, c.dt, d.d, d.dt FROM pg1.vacant v JOIN pg2.large a ON a.id = v.k JOIN pg2.large b ON b.id = v.n
  LEFT JOIN lite.large c ON c.id = v.k LEFT JOIN lite.large d ON d.id = v.n

-- A window is partitioned by an expression that can fail
SELECT id, lag(dt) OVER (PARTITION BY split_part(t, ' ', 1) ORDER BY id) FROM lite.medium

-- A separator stays a constant where the store cannot aggregate
SELECT string_agg(t, ',' ORDER BY t DESC NULLS LAST), percentile_cont(0.5) WITHIN GROUP (ORDER BY f) FROM pg1.medium

-- A condition on no column stays above the empty grouping set
SELECT g, count(*) FROM pg2.tiny GROUP BY ROLLUP (g) HAVING EXISTS (SELECT 1 FROM pg1.vacant)

-- A correlated NOT IN is true for the outer rows whose list is empty
SELECT id, t NOT IN (SELECT (SELECT s FROM pg1.vacant) FROM csv.tiny b WHERE b.k = a.k) FROM lite.medium a

-- A window is sorted by a sub-query on another store
SELECT rank() OVER (ORDER BY (SELECT max(n) FROM pg2.medium) - id) FROM csv.tiny

-- A limit holds where all sort keys are constants
SELECT NULL::numeric, NULL::bigint FROM pg2.large a LEFT JOIN csv.large b ON a.n = b.id AND b.uid < ''
  WHERE ARRAY[b.id, -1] IS DISTINCT FROM a.tags ORDER BY 2, 1 DESC NULLS LAST LIMIT 10

-- A constant that is false stays above the empty grouping set
SELECT count(uid) FROM csv.tiny GROUP BY CUBE (s) HAVING 'a' || '' = 'b'

-- With DISTINCT, an item that has a sub-query can be sorted by
SELECT DISTINCT a.g IN (SELECT k::bigint AS c0 FROM csv.tiny t) AS known, b FROM pg1.medium a ORDER BY 1 DESC NULLS LAST, 2 LIMIT 3

-- A lateral sub-query selects one count twice
SELECT a.id, c.* FROM csv.tiny a
JOIN LATERAL (SELECT count(*) AS x, count(*) AS y, count(*) AS z, max(b.k) AS m FROM csv.tiny b WHERE b.n <= a.id) c ON TRUE

-- The greatest of some text meets other text in a set operation
(SELECT max(uid) FROM pg2.tiny) UNION ALL (SELECT least(s, 'Zoe') FROM pg2.tiny)

-- A function of Weft's own is tested on the constants of an intersection
SELECT DISTINCT c FROM (SELECT DATE '2024-01-01' AS c FROM csv.tiny INTERSECT ALL SELECT NULL::date FROM csv.tiny) x
JOIN csv.tiny ON TRUE WHERE greatest(c, c) <> DATE '2024-01-01'

-- A correlated roll-up of no rows still says that its row is the grand total
SELECT a.id, x.* FROM csv.tiny a
CROSS JOIN LATERAL (SELECT grouping(b.id, b.k) AS g, count(*) AS n FROM csv.tiny b WHERE b.id = a.id + 5 GROUP BY ROLLUP (b.id, b.k)) x

-- A sub-query is given a window's value, and does not work the window out over its own rows
SELECT (SELECT r + b.id FROM csv.tiny b WHERE b.id = 1), (SELECT max(b.id) FROM pg2.tiny b WHERE b.id < a.r)
FROM (SELECT row_number() OVER (ORDER BY id) AS r FROM csv.tiny) a

-- A random value is drawn once for each row, however often it is read
SELECT bool_and(z = z), count(*) FILTER (WHERE z < 0.5) + count(*) FILTER (WHERE z >= 0.5) FROM (SELECT random() AS z FROM csv.medium) a

-- The same holds in a sub-query and a filter
SELECT z - z, (SELECT count(*) FROM csv.tiny b WHERE z + b.id * 0 = z) FROM (SELECT random() AS z FROM pg1.medium) a WHERE z = z

-- And in a join
SELECT count(*) FROM (SELECT id, random() AS z FROM csv.medium) a JOIN pg2.medium b ON a.id = b.id AND a.z + b.id * 0 = a.z

-- An operand is drawn once, though CASE, nullif and IN look at it several times
SELECT count(CASE floor(random() * 2) WHEN 0 THEN 'a' WHEN 1 THEN 'b' END), min(coalesce(nullif(floor(random() * 2), 0), 1)) FROM csv.medium
WHERE floor(random() * 2) IN (0, 1) AND random() <> random()

-- A window's argument holds a sub-query
SELECT max(CASE WHEN c < 0 THEN ARRAY[3] ELSE ARRAY[1, 2] END) OVER (ORDER BY z)
FROM (SELECT NULL::bigint AS z, (SELECT sum(id) FROM csv.tiny) AS c FROM csv.tiny) a
