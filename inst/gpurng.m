## -*- texinfo -*-
## @deftypefn  {} {} gpurng (@var{seed})
## @deftypefnx {} {} gpurng (@var{seed}, @var{generator})
## @deftypefnx {} {} gpurng (@var{settings})
## @deftypefnx {} {@var{settings} =} gpurng (@dots{})
## Seed, save or restore the stream of @code{gpuArray.rand} and its kin.
##
## @var{seed} is a whole number, @qcode{"default"} for 0, or @qcode{"shuffle"} for
## one from the clock.  @var{settings} holds the state from before the call.
##
## The stream is Philox4x32-10, the same on every back end and apart from
## Octave's.  MATLAB's names for a @var{generator} are accepted and change
## nothing, and the numbers are not MATLAB's.
##
## @example
## gpurng (7);
## noise = gpuArray.randn (1000, 1);
## @end example
## @seealso{gpuArray}
## @end deftypefn

function settings = gpurng (seed = [], generator = "philox", varargin)
  __gpu_count_arguments__ ("gpurng", nargin, 0, 2);
  if (! (ischar (generator) && ! isempty (regexpi (generator, '^(philox|threefry|combrecursive|mrg32k3a)'))))
    error ("gpu:invalid-input", "gpurng: GENERATOR must be \"philox\", \"threefry\" or \"combRecursive\"");
  endif
  if (nargin == 0)
    state = {};
  elseif (isstruct (seed) && all (isfield (seed, {"Seed", "State"})))
    state = {seed.Seed, seed.State};
  elseif (strcmpi (seed, "default"))
    state = {0, 0};
  elseif (strcmpi (seed, "shuffle"))
    state = {floor(time () * 1e6), 0};
  else
    state = {seed, 0};
  endif
  [old_seed, drawn] = __gpu__ ("gpurng", state{:});
  if (nargout > 0 || nargin == 0)
    settings = struct ("Type", "philox", "Seed", old_seed, "State", drawn);
  endif
endfunction

%!test
%! gpurng (3);
%! first = gpuArray.rand (1, 2);
%! saved = gpurng ();
%! second = gpuArray.rand (1, 2);
%! gpurng (saved);
%! assert (isequal (gpuArray.rand (1, 2), second) && ! isequal (first, second));

%!error <SEED must be an integer of at least 0> gpurng (-1)
%!error <GENERATOR must be> gpurng (1, "dice")
