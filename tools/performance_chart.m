## The text of docs/benchmark.svg, drawn from the tables of docs/performance.md.

function svg = performance_chart ()
  root = fileparts (fileparts (mfilename ("fullpath")));
  addpath ([root "/bench/support"]);
  restore = onCleanup (@() rmpath ([root "/bench/support"]));
  rows = regexp (fileread ([root "/docs/performance.md"]), '^\| ([^|]+) \|[^|]*\|[^|]*\| ([\d.]+)× \|', "tokens", "lineanchors");
  rows = vertcat (rows{:});
  svg = draw_chart (strrep (rows(:,1), "`", ""), str2double (rows(:,2)), "H100; † H200");
endfunction
