## -*- texinfo -*-
## @deftypefn {} {} __gpu_count_arguments__ (@var{name}, @var{count}, @var{fewest}, @var{most})
## Internal function: refuse a call of @var{name} with too few or too many
## arguments.
## @end deftypefn

function __gpu_count_arguments__ (name, count, fewest, most = fewest)
  if (count < fewest || count > most)
    limit = merge (count < fewest, fewest, most);
    error ("gpu:invalid-input", "%s: Invalid call: takes %s%d argument%s (got %d)", name,
           merge (fewest == most, "", merge (count < fewest, "at least ", "at most ")),
           limit, merge (limit == 1, "", "s"), count);
  endif
endfunction
