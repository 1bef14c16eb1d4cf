//! Follows a server's certificate from issuer to issuer, up to a trusted root.

use tokio_rustls::rustls::pki_types::UnixTime;

use super::certificate::{Algorithm, Certificate, Defect};

/// Checks that `leaf` is a self-signed root, or that valid authorities lead from it to a root. Each step takes the
/// first issuer that passes, and tries the roots before the intermediates that the server sent.
pub(super) fn verify(
    leaf: &Certificate,
    intermediates: &[Certificate],
    roots: &[Certificate],
    algorithms: &[Algorithm],
    now: UnixTime,
) -> Result<(), Defect> {
    const MOST_AUTHORITIES: u8 = 8;
    leaf.verify_usable(now)?;
    if leaf.names_as_issuer(leaf) && roots.contains(leaf) {
        return Ok(());
    }
    let mut child = leaf;
    'steps: for authorities_below in 0..MOST_AUTHORITIES {
        let mut first_defect = None;
        let sent = intermediates.iter().filter(|sent| *sent != child).map(|sent| (sent, false));
        for (issuer, is_root) in roots.iter().map(|root| (root, true)).chain(sent) {
            if !child.names_as_issuer(issuer) {
                continue;
            }
            let verdict = issuer
                .verify_signed(child, algorithms)
                .and_then(|()| issuer.verify_authority(authorities_below, is_root))
                .and_then(|()| issuer.verify_usable(now));
            match verdict {
                Ok(()) if is_root => return Ok(()),
                Ok(()) => {
                    child = issuer;
                    continue 'steps;
                }
                Err(defect) => first_defect = first_defect.or(Some(defect)),
            }
        }
        return Err(first_defect.unwrap_or_else(|| Defect::UnknownIssuer(child.issuer())));
    }
    Err(Defect::UnknownIssuer(child.issuer()))
}
