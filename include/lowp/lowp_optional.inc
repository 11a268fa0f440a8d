! The optional arguments that every conversion takes.
integer, intent(out), optional :: status
type(lowp_options), intent(in), optional :: options
character(*), intent(inout), optional :: message
