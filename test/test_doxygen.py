"""The headers and the tutorial build without warnings."""

from support import SOURCE, run_command


def test_doxygen_has_no_warnings(tmp_path):
    module = SOURCE / "modules/ftdsp"
    settings = f"""
        INPUT = "{module}/include" "{module}/tutorials"
        EXAMPLE_PATH = "{module}/.."
        OUTPUT_DIRECTORY = "{tmp_path}"
        RECURSIVE = YES
        EXTRACT_ALL = YES
        GENERATE_LATEX = NO
        HAVE_DOT = NO
        WARN_AS_ERROR = YES
        MACRO_EXPANSION = YES
        PREDEFINED = CV_EXPORTS= CV_EXPORTS_W= CV_EXPORTS_W_SIMPLE= CV_WRAP= CV_PROP= CV_PROP_RW=
    """
    assert run_command("doxygen", "-", input=settings).stderr == ""
    assert "maskAwareGaussianBlur" in (tmp_path / "html/tutorial_ftdsp.html").read_text()
