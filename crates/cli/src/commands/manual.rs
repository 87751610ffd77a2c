//! `oddcurve completions` and `oddcurve man`, both made from the definitions behind `--help`.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::output;

#[derive(clap::Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

pub fn completions(args: &Completions, mut command: Command) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "oddcurve", &mut script);
    output::print_encoded(&script, false)
}

pub fn man(command: Command) -> Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let (man, mut page) = (Man::new(command.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    page.extend(b".SH DESCRIPTION\n");
    append_body(&mut page, |text| man.render_extra_section(text))?;
    append_subcommands(&mut page, &command)?;
    output::print_encoded(&page, false)
}

/// One section for each subcommand, where the library would give it a page of its own.
fn append_subcommands(page: &mut Vec<u8>, parent: &Command) -> Result<()> {
    for command in parent.get_subcommands() {
        let man = Man::new(command.clone());
        let title = command.get_bin_name().unwrap_or_default().to_uppercase();
        page.extend(format!(".SH \"{title}\"\n").bytes());
        append_body(page, |text| man.render_synopsis_section(text))?;
        append_body(page, |text| man.render_description_section(text))?;
        if command.get_after_help().is_some() {
            append_body(page, |text| man.render_extra_section(text))?;
        }
        if !command.has_subcommands() {
            append_body(page, |text| man.render_options_section(text))?;
        }
        append_subcommands(page, command)?;
    }
    Ok(())
}

/// Appends a section as a paragraph, without its heading.
fn append_body(
    page: &mut Vec<u8>,
    render: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>,
) -> Result<()> {
    let mut section = Vec::new();
    render(&mut section)?;
    for line in section.split_inclusive(|&byte| byte == b'\n') {
        page.extend(if line.starts_with(b".SH") { b".PP\n" } else { line });
    }
    Ok(())
}
