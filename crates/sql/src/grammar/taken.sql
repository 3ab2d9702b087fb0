SELECT *, s.*, a b, a AS `c d`, d.s.a, -a + ~b * (c - 1) DIV 2 % 3 & 4 | 5 ^ 6, a || 'x' 'y' FROM s
SELECT 1., 1.5, 1e3, 1e-3, 1.5e+3, 10L, 1.5BD, _UTF8 0x41, _latin1 'a', NULL, TRUE, current_date FROM s
SELECT DATE '2024-01-01', TIMESTAMP '2024-01-01 00:00:00', d + INTERVAL '1-2' YEAR TO MONTH, d - 3 days, d + INTERVAL (1 + n) DAY FROM s
SELECT m['k'][0].f, split(a, ',')[1], db.f(a), f(), count(*), count(DISTINCT a, b), hash(s.*), if(a, 1, 2), array(1), map('a', 1) FROM s
SELECT CAST(a AS decimal(10, 2)), CAST(a AS double precision), extract(day FROM d), floor(d TO hour), trim(BOTH 'x' FROM a), trim(LEADING FROM a) FROM s
SELECT CASE a WHEN 1 THEN 'x' WHEN 2 THEN CASE WHEN b THEN 1 END ELSE 'z' END kind FROM s
SELECT rank() OVER (PARTITION BY a, b ORDER BY c DESC NULLS LAST ROWS BETWEEN 3 PRECEDING AND CURRENT ROW) r, sum(a) OVER () FROM s
SELECT sum(a) OVER w, lag(a) IGNORE NULLS OVER (w ROWS UNBOUNDED PRECEDING) FROM s WINDOW w AS (DISTRIBUTE BY a SORT BY b), v AS w
SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY a DESC) FROM s
SELECT explode(m) AS (k, v) FROM s
SELECT /*+ MAPJOIN(u) */ a FROM s JOIN u ON (s.a = u.a AND s.b <=> u.b) LEFT SEMI JOIN v ON v.a = s.a FULL JOIN w ON w.a = s.a
SELECT a FROM s JOIN u USING (a, b)
SELECT a FROM s WHERE NOT a IS NULL AND b IS NOT TRUE AND c NOT BETWEEN 1 AND 2 AND d NOT LIKE 'x%' OR !e AND f RLIKE 'y' AND g IS NOT DISTINCT FROM h
SELECT a FROM s WHERE (a, b) IN ((1, 2), (3, 4)) AND c NOT IN (SELECT c FROM u) AND NOT EXISTS (SELECT 1 FROM v) AND d > ALL (SELECT d FROM w) AND e LIKE ANY ('a', 'b')
SELECT a FROM s GROUP BY a, b WITH ROLLUP HAVING count(*) > 1
SELECT a FROM s GROUP BY a, b GROUPING SETS ((a, b), a, ())
SELECT grouping(a), GROUPING__ID FROM s GROUP BY CUBE (a, b)
SELECT a FROM s WHERE b QUALIFY rank() OVER (ORDER BY a) = 1
SELECT a FROM s ORDER BY (a DESC, b)
SELECT a FROM s DISTRIBUTE BY a, cast(rand() * 10 AS int) SORT BY a ASC, b DESC LIMIT 5
SELECT TRANSFORM (a, b) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' USING 'cat' AS (c string, d int) FROM s
FROM s MAP a, b USING 'cat' AS c, d CLUSTER BY c
SELECT k FROM s LATERAL VIEW OUTER explode(split(a, ',')) e AS k
SELECT year, day, comment, location, key, value, count, 1 day, `select`, s.order FROM s
INSERT INTO t VALUES (1, -2.5, 'a', NULL, DEFAULT, array(1, 2), DATE '2024-01-01')
