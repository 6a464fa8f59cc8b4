## Print the rows of RESULTS as a Markdown table in milliseconds, and write every
## time in seconds to FILE.

function print_table (results, file)
  printf ("\n| Workload | Ours | Best peer | Ratio | Limit | Octave | Target |\n");
  printf ("|---|--:|--:|--:|--:|--:|---|\n");
  fid = fopen (file, "w");
  [groups, ratios] = deal ({}, []);
  for row = results
    times = struct ("ours", row.seconds, "Octave", row.octave, "limit", NaN, "best", NaN);
    if (isfield (row, "limit"))
      times.limit = row.limit;
    endif
    best = "";
    for [seconds, peer] = row.peers
      times.(peer) = seconds;
      if (! (seconds >= times.best))
        [times.best, best] = deal (seconds, [peer " "]);
      endif
    endfor
    for [seconds, other] = row.beside
      times.(other) = seconds;
    endfor
    printf ("| %s | %s | %s%s | %s | %s | %s | %s |\n", row.name, number (1000 * row.seconds), best,
            number (1000 * times.best), number (times.best / row.seconds),
            number (1000 * times.limit), number (1000 * row.octave),
            [verdict(row.target, times), memory_verdict(row.memory)]);
    groups = [groups, row.groups];
    ratios(end+1:numel (groups)) = times.best / row.seconds;
    for [seconds, who] = rmfield (times, "best")
      if (! isnan (seconds))
        fprintf (fid, "%s\t%s\t%.6g\n", row.name, who, seconds);
      endif
    endfor
  endfor
  fclose (fid);
  for group = unique (groups(! isnan (ratios)))
    ratio = exp (mean (log (ratios(strcmp (groups, group{1})))));
    printf ("| %s, geometric mean | | | %s | | | %s |\n", group{1}, number (ratio),
            verdict ({"best", 2}, struct ("best", ratio, "ours", 1, "limit", NaN)));
  endfor
endfunction

function text = number (x)
  text = "";
  if (! isnan (x))
    text = sprintf (merge (x < 100, "%#.3g", "%.0f"), x);
  endif
endfunction

function text = verdict (target, times)
  text = "";
  if (isempty (target) || isnan (times.limit) && strcmp (target{1}, "limit")
      || ! isfield (times, target{1}) || isnan (times.(target{1})))
    return;
  endif
  [peer, wanted] = target{:};
  ratio = times.(peer) / times.ours;
  outcome = merge (ratio >= wanted, "met", "MISSED");
  if (strcmp (peer, "limit"))
    text = sprintf ("≤ %.3g× limit: %s, %s", 1 / wanted, number (1 / ratio), outcome);
  else
    text = sprintf ("≥ %.3g× %s: %s, %s", wanted, peer, number (ratio), outcome);
  endif
endfunction

function text = memory_verdict (ratio)
  text = "";
  if (! isempty (ratio))
    text = sprintf ("; memory ≤ 1.05× linear: %s, %s", number (ratio), merge (ratio <= 1.05, "met", "MISSED"));
  endif
endfunction
