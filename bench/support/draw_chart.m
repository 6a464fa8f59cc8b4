## Draw the rows of RESULTS that have one of NVIDIA's libraries, PyTorch or CuPy beside them, among
## the four headline functions, as bars of speed against the best of those, into the SVG file FILE.

function draw_chart (results, file, caption)
  results = results(! cellfun (@isempty, regexp ({results.name}, '^(inverse|sort|spmv|(multigrid )?cg) '))
                    & cellfun (@numfields, {results.peers}) > 0);
  if (isempty (results))
    return;
  endif
  ratios = arrayfun (@(row) min (cell2mat (struct2cell (row.peers))) / row.seconds, results);
  [line, top, width, level, per_octave] = deal (14, 44, 500, 270, 32);
  down = ceil (numel (results) / 2);
  fid = fopen (file, "w");
  fprintf (fid, ['<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" ' ...
                 'font-family="sans-serif" font-size="11">\n' ...
                 '<rect width="100%%" height="100%%" fill="white"/>\n' ...
                 '<text x="10" y="22" font-size="14">' ...
                 'Times as fast as the best peer, on a logarithmic scale. %s</text>\n'],
           2 * width, top + down * line + 10, caption);
  for k = 1:numel (results)
    x = level + width * (k > down);
    y = top + mod (k - 1, down) * line;
    reach = per_octave * log2 (ratios(k));
    fprintf (fid, ['<text x="%d" y="%d" text-anchor="end">%s</text>' ...
                   '<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/><text x="%.1f" y="%d">%.3g</text>\n'],
             x - 30, y + 9, results(k).name, x + min (reach, 0), y, abs (reach), line - 4,
             merge (reach < 0, "#d55e00", "#0072b2"), x + max (reach, 0) + 4, y + 9, ratios(k));
  endfor
  fprintf (fid, '<path d="M%d %dv%d" stroke="black"/>\n', [level + [0, width]; top - [4, 4]; down * line + [4, 4]]);
  fputs (fid, "</svg>\n");
  fclose (fid);
endfunction
